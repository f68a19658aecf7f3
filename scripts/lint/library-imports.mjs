import path from 'node:path';

const ALIAS = '@daymark/';

/** An ESLint rule: a library is reached only through its alias, and imports only the libraries listed for it. */
export const libraryImports = {
  meta: { type: 'problem', schema: [{ type: 'object' }] },

  create(context) {
    const [{ root, libraries, onlyPackages }] = context.options;
    const placeOf = (file) => {
      const [top, name] = path.relative(root, file).split(path.sep);
      return { top, library: top === 'libs' ? name : undefined };
    };
    const importer = placeOf(context.filename).library;

    function aliasProblem(library) {
      if (!Object.hasOwn(libraries, library)) return `Import a library whole, as ${ALIAS}<name>.`;
      if (library === importer) return 'Within a library, import by relative path.';
      if (importer && !libraries[importer]?.includes(library)) return `${importer} may not import ${library}.`;
    }

    function pathProblem(specifier) {
      const { top, library } = placeOf(path.resolve(path.dirname(context.filename), specifier));
      // A test may hold up or damage a library's insides.
      if (library && library !== importer && placeOf(context.filename).top !== 'test')
        return `Import this library as ${ALIAS}${library}.`;
      const isSpecHelper = top === 'test' && context.filename.endsWith('.spec.ts');
      if (importer && !library && !isSpecHelper) return `${importer} may not import files from outside itself.`;
    }

    function problemWith(specifier) {
      if (specifier.startsWith(ALIAS)) return aliasProblem(specifier.slice(ALIAS.length));
      if (specifier.startsWith('.') || path.isAbsolute(specifier)) return pathProblem(specifier);
      if (onlyPackages && !onlyPackages.includes(specifier))
        return `${importer} imports nothing from outside itself but ${onlyPackages.join(', ')}.`;
    }

    function check(node) {
      const message = typeof node?.value === 'string' && problemWith(node.value);
      if (message) context.report({ node, message });
    }

    return {
      'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType': (node) =>
        check(node.source),
      'CallExpression[callee.name="require"]': (node) => check(node.arguments[0]),
    };
  },
};
