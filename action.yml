name: docx-laws gate
description: Fails the build on a new fault in an engine that writes tracked changes in Word files
inputs:
  engine:
    description: What --engine takes. Without it or engine-command, laws.config.json or the baseline names the engine
  engine-command:
    description: A program that speaks the adapter protocol
  baseline:
    description: The folder of the baseline, its cases and the ledger
    default: reports
  out:
    description: Where the run is written
    default: gate-run
  working-directory:
    description: The folder of the project, in which docx-laws is installed
    default: .
runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go by way of variables, so that none is read as a command.
      env:
        ENGINE: ${{ inputs.engine }}
        ENGINE_COMMAND: ${{ inputs.engine-command }}
        BASELINE: ${{ inputs.baseline }}
        OUT: ${{ inputs.out }}
      run: |
        status=0
        npx --no -- laws gate ${ENGINE:+--engine "$ENGINE"} ${ENGINE_COMMAND:+--engine-command "$ENGINE_COMMAND"} \
          --baseline "$BASELINE" --out "$OUT" || status=$?
        if [ -f "$OUT/summary.md" ]; then cat "$OUT/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
