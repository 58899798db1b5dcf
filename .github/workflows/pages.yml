# Publishes the site that ci.yml has built and tested. The repository's Pages setting must have
# GitHub Actions as its source.
name: Pages

on:
  workflow_call:

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
