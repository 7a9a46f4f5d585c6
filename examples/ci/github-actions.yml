# Save as .github/workflows/collisions.yml. Set the repository variable IMPULSEREF_TARBALL to the address of
# impulseref's tarball, and put your adapter's command after the two dashes. Set --require to about as many
# cases as pass today, so that an engine which starts to skip them fails.
name: collisions
on: [push, pull_request]

permissions:
  contents: read

jobs:
  impulseref:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7

      - name: Install impulseref
        env:
          IMPULSEREF_TARBALL: ${{ vars.IMPULSEREF_TARBALL }}
        run: |
          curl -fsSL "$IMPULSEREF_TARBALL" -o "$RUNNER_TEMP/impulseref.tar.gz"
          tar -xzf "$RUNNER_TEMP/impulseref.tar.gz" --strip-components=1 -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - name: Judge the engine
        run: |
          impulseref run --tag everyday --expected-failures known-failures.txt --require 500 \
            --output report.json -- python3 adapter.py

      # `report` exits with 1 for a run that failed, which the last step has already said.
      - name: Write the reports
        if: ${{ !cancelled() }}
        run: |
          impulseref report report.json || [ $? = 1 ]
          impulseref report report.json --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          impulseref report report.json --output report.html || [ $? = 1 ]
          impulseref report report.json --output junit.xml || [ $? = 1 ]

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: impulseref
          path: |
            report.html
            report.json
            junit.xml
