package io.jenkins.plugins.fairlane.testing;

import java.util.List;
import org.htmlunit.html.DomNode;
import org.htmlunit.html.HtmlElement;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlPage;
import org.jvnet.hudson.test.JenkinsRule;

/** The gestures that tests make in forms. */
public final class Forms {
    private Forms() {}

    /** The last field for this property. */
    public static HtmlElement field(HtmlPage page, String name) {
        List<HtmlElement> fields = page.getByXPath("//*[(self::input or self::select) and @name='_." + name + "']");
        return fields.get(fields.size() - 1);
    }

    /** Sends a page's form as if the check before it had failed, and returns Jenkins' answer. */
    public static HtmlPage submitUnchecked(JenkinsRule rule, HtmlPage page) throws Exception {
        page.<HtmlElement>getByXPath("//*[@data-check]").forEach(section -> section.removeAttribute("data-check"));
        return rule.submit(page.getFormByName("config"));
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
