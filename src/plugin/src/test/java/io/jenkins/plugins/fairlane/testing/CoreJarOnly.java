package io.jenkins.plugins.fairlane.testing;

import org.eclipse.jetty.ee9.webapp.Configuration;
import org.eclipse.jetty.ee9.webapp.MetaInfConfiguration;
import org.eclipse.jetty.ee9.webapp.WebAppContext;

/** At each start, the harness' Jetty would search all of Jenkins' jars for web fragments. It needs only the core's. */
public final class CoreJarOnly extends MetaInfConfiguration {
    @Override
    public Class<? extends Configuration> replaces() {
        return MetaInfConfiguration.class;
    }

    @Override
    public void preConfigure(WebAppContext context) throws Exception {
        context.setAttribute(WEBINF_JAR_PATTERN, ".*/jenkins-core-.*");
        super.preConfigure(context);
    }
}
