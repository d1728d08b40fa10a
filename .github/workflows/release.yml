name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6

      - name: Check that the tag is the version
        run: test "$(deno run -A mod.ts --version)" = "ttycade ${GITHUB_REF_NAME#v}"

      - name: Test the source, the bundle and the executable
        run: |
          deno task compile
          TTYCADE_EXECUTABLE="$PWD/dist/ttycade" deno task ok

      - name: Cross-compile
        run: |
          mkdir dist/release
          dist/ttycade licenses > dist/NOTICES
          for target in x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu \
            x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc; do
            deno task compile --target "$target" --out "dist/$target"
            cp LICENSE README.md dist/NOTICES "dist/$target"
            archive="$PWD/dist/release/ttycade-$target"
            case "$target" in
              *windows*) (cd "dist/$target" && zip "$archive.zip" ttycade.exe LICENSE NOTICES README.md) ;;
              *) tar -czf "$archive.tar.gz" -C "dist/$target" ttycade LICENSE NOTICES README.md ;;
            esac
          done
          cp dist/ttycade.js dist/release

      - name: Write checksums
        working-directory: dist/release
        run: sha256sum ttycade* > SHA256SUMS

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/release/*
