package dev.baton.examples.docs;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/**
 * Checks a Markdown page's links within the project. The file must exist; a fragment must be one of its headings; and
 * where a link to Java source is labelled with code, such as {@code Worker.run()}, that file must declare each name.
 */
final class Links {
    private static final Pattern QUALIFIED_NAME = Pattern.compile("\\w+([.#]\\w+)*");

    private final JavaParser javaParser =
            new JavaParser(new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.RAW));
    private final Map<Path, Set<String>> declarations = new HashMap<>();

    /** One line for each thing that is wrong. */
    List<String> problemsIn(Path page) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Node node : nodesOf(page)) {
            if (node instanceof Link link) {
                check(page, link, link.getDestination(), problems);
            } else if (node instanceof Image image) {
                check(page, image, image.getDestination(), problems);
            }
        }
        return problems;
    }

    private void check(Path page, Node link, String destination, List<String> problems) throws IOException {
        URI uri = URI.create(destination);
        if (uri.isAbsolute()) {
            return;
        }
        Path target = uri.getPath().isEmpty()
                ? page
                : page.resolveSibling(uri.getPath()).normalize();
        if (!Files.exists(target)) {
            problems.add(destination + ": no such file");
        } else if (uri.getFragment() != null && !anchorsOf(target).contains(uri.getFragment())) {
            problems.add(destination + ": no such heading");
        } else if (target.toString().endsWith(".java")) {
            for (String name : namesIn(link)) {
                if (!declaredIn(target).contains(name)) {
                    problems.add(destination + ": does not declare " + name);
                }
            }
        }
    }

    private static List<String> namesIn(Node link) {
        List<String> names = new ArrayList<>();
        for (Node node : descendants(link)) {
            if (node instanceof Code code) {
                String label = code.getLiteral().replaceAll("\\(.*\\)|\\.java$", "");
                if (QUALIFIED_NAME.matcher(label).matches()) {
                    names.addAll(List.of(label.split("[.#]", -1)));
                }
            }
        }
        return names;
    }

    private Set<String> declaredIn(Path source) throws IOException {
        if (!declarations.containsKey(source)) {
            CompilationUnit unit = javaParser.parse(source).getResult().orElseThrow();
            Set<String> names = new HashSet<>();
            unit.getPackageDeclaration()
                    .ifPresent(declared ->
                            names.addAll(List.of(declared.getNameAsString().split("\\.", -1))));
            for (BodyDeclaration<?> declaration : unit.findAll(BodyDeclaration.class)) {
                if (declaration instanceof NodeWithSimpleName<?> named) {
                    names.add(named.getNameAsString());
                } else if (declaration instanceof FieldDeclaration field) {
                    field.getVariables().forEach(variable -> names.add(variable.getNameAsString()));
                }
            }
            declarations.put(source, names);
        }
        return declarations.get(source);
    }

    /** The fragments that GitHub makes of the headings. Only Markdown has any: line numbers do not stay true. */
    private static Set<String> anchorsOf(Path file) throws IOException {
        Set<String> anchors = new HashSet<>();
        if (file.toString().endsWith(".md")) {
            for (Node node : nodesOf(file)) {
                if (node instanceof Heading) {
                    anchors.add(textOf(node)
                            .toLowerCase(Locale.ROOT)
                            .replaceAll("[^\\p{L}\\p{N} _-]", "")
                            .replace(' ', '-'));
                }
            }
        }
        return anchors;
    }

    private static String textOf(Node parent) {
        StringBuilder text = new StringBuilder();
        for (Node node : descendants(parent)) {
            if (node instanceof Text plain) {
                text.append(plain.getLiteral());
            } else if (node instanceof Code code) {
                text.append(code.getLiteral());
            }
        }
        return text.toString();
    }

    private static List<Node> nodesOf(Path page) throws IOException {
        return descendants(Parser.builder().build().parse(Files.readString(page)));
    }

    private static List<Node> descendants(Node parent) {
        List<Node> nodes = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            nodes.add(child);
            nodes.addAll(descendants(child));
        }
        return nodes;
    }
}
