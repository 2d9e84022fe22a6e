package io.jenkins.plugins.fairlane.testing;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Items;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.util.RobustReflectionConverter;
import hudson.util.XStream2;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.support.storage.BulkFlowNodeStorage;
import org.jenkinsci.plugins.workflow.support.storage.SimpleXStreamFlowNodeStorage;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Under the harness, Jenkins opens a jar for each object that it saves, to name the plugin that its class is from. No
 * real controller does. This keeps Jenkins' answers.
 */
public final class CachedOwners implements InvocationHandler {
    private static final String FIELD = "classOwnership";

    private final Map<Object, Object> owners = Collections.synchronizedMap(new WeakHashMap<>());
    private final Object ownership;

    private CachedOwners(Object ownership) {
        this.ownership = ownership;
    }

    @Initializer
    public static void turnOn() throws ReflectiveOperationException {
        for (Object xstream : List.of(
                Jenkins.XSTREAM2,
                Items.XSTREAM2,
                Run.XSTREAM2,
                Queue.XSTREAM,
                SimpleXStreamFlowNodeStorage.XSTREAM,
                BulkFlowNodeStorage.XSTREAM)) {
            Object converter = Fields.read(XStream2.class, "reflectionConverter", xstream);
            Object ownership = Fields.read(RobustReflectionConverter.class, FIELD, converter);
            Class<?> type = ownership.getClass();
            if (!Proxy.isProxyClass(type)) {
                Object cached = Proxy.newProxyInstance(
                        type.getClassLoader(), type.getInterfaces(), new CachedOwners(ownership));
                Fields.write(RobustReflectionConverter.class, FIELD, converter, cached);
            }
        }
    }

    @Override
    public Object invoke(Object proxy, Method ownerOf, Object[] arguments) {
        Object type = arguments[0];
        if (owners.containsKey(type)) {
            return owners.get(type);
        }
        Jenkins jenkins = Jenkins.getInstanceOrNull();
        boolean knowsItsPlugins = jenkins != null && jenkins.getInitLevel() == InitMilestone.COMPLETED;
        Object owner = ReflectionSupport.invokeMethod(ownerOf, ownership, type);
        if (knowsItsPlugins) {
            owners.put(type, owner);
        }
        return owner;
    }
}
