package io.jenkins.plugins.fairlane.testing;

import java.util.List;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlPage;

/** The gestures that tests make in forms. */
public final class Forms {
    private Forms() {}

    /** The last field for this property. */
    public static HtmlElement field(HtmlPage page, String name) {
        List<HtmlElement> fields = page.getByXPath("//*[(self::input or self::select) and @name='_." + name + "']");
        return fields.get(fields.size() - 1);
    }

    /** Fills in a field, and returns what its check then says. */
    public static String type(HtmlPage page, String name, String text) {
        HtmlInput input = (HtmlInput) field(page, name);
        input.setValue(text);
        input.fireEvent("change");
        page.getWebClient().waitForBackgroundJavaScript(10_000);
        DomNode verdict = input.getFirstByXPath("../following-sibling::div[contains(@class, 'validation-error-area')]");
        return verdict.getTextContent().strip();
    }
}
