if (1 < 2) show("{{name}}");
