# .github/workflows/gate.yml, in an engine's repository that has docx-laws among its devDependencies.
name: docx-laws
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
      - run: npx laws gate --engine my-engine --out gate-run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: docx-laws
          path: gate-run
