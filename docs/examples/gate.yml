# .github/workflows/gate.yml, in an engine's repository that has docx-laws among its devDependencies.
name: docx-laws
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npm ci
      - uses: ./node_modules/docx-laws
        with:
          engine: my-engine
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: docx-laws
          path: gate-run
