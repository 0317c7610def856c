package dev.baton.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Compares a class with its JDK namesake by reflection. Inherited members count, so what a JDK after 17 added through
 * an interface's default method is found there too.
 */
public final class ApiParity {
    private static final int COMPARED_MODIFIERS =
            Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private ApiParity() {}

    /** Fails unless {@code ours} has every interface, constructor, method and nested class of {@code namesake}. */
    public static void assertSameApi(Class<?> ours, Class<?> namesake) {
        assertThat(missingFrom(ours, namesake))
                .as("what %s lacks of %s", ours.getName(), namesake.getName())
                .isEmpty();
    }

    /** The public and protected parts of {@code namesake} that {@code ours} lacks or declares differently. */
    public static Set<String> missingFrom(Class<?> ours, Class<?> namesake) {
        Set<String> missing = api(namesake);
        missing.removeAll(api(ours));
        return missing;
    }

    private static Set<String> api(Class<?> type) {
        Set<String> api = new TreeSet<>();
        api.add(modifiers(type.getModifiers()) + " type with " + type.getTypeParameters().length + " parameters");
        addInterfaces(type, api);
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (isVisible(constructor.getModifiers())) {
                api.add(describe(constructor, "new"));
            }
        }
        for (Method method : methods(type)) {
            api.add(describe(method, name(method.getReturnType()) + " " + method.getName()));
        }
        for (Class<?> nested : type.getDeclaredClasses()) {
            if (isVisible(nested.getModifiers())) {
                api(nested).forEach(member -> api.add(nested.getSimpleName() + ": " + member));
            }
        }
        return api;
    }

    private static void addInterfaces(Class<?> type, Set<String> api) {
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Class<?> implemented : level.getInterfaces()) {
                api.add("implements " + name(implemented));
                addInterfaces(implemented, api);
            }
        }
    }

    /** The most specific declaration of each method that a caller or a subclass can reach. */
    private static List<Method> methods(Class<?> type) {
        List<Method> candidates = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            candidates.addAll(List.of(level.getDeclaredMethods()));
        }
        candidates.addAll(List.of(type.getMethods()));
        Map<String, Method> bySignature = new HashMap<>();
        for (Method method : candidates) {
            if (isVisible(method.getModifiers())
                    && !method.isSynthetic()
                    && !method.getName().equals("finalize")) {
                bySignature.putIfAbsent(method.getName() + parameters(method), method);
            }
        }
        return List.copyOf(bySignature.values());
    }

    private static String describe(Executable member, String title) {
        List<String> checkedExceptions = Arrays.stream(member.getExceptionTypes())
                .filter(thrown -> !RuntimeException.class.isAssignableFrom(thrown))
                .map(ApiParity::name)
                .sorted()
                .toList();
        return modifiers(member.getModifiers()) + " " + title + parameters(member) + " throws " + checkedExceptions;
    }

    private static String parameters(Executable member) {
        return Arrays.stream(member.getParameterTypes())
                .map(ApiParity::name)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    /** Drops the packages that changing an import replaces. */
    private static String name(Class<?> type) {
        return type.getTypeName().replaceFirst("^(java\\.util\\.concurrent(\\.locks)?|dev\\.baton\\.\\w+)\\.", "");
    }

    private static String modifiers(int modifiers) {
        return Modifier.toString(modifiers & COMPARED_MODIFIERS);
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
