name: perfhub
description: Judge benchmark results by their history, record them on a branch, publish them on Pages, or check a README's numbers.
branding:
  icon: activity
  color: blue

inputs:
  mode:
    description: compare, record, pages or sync. The default records on the default branch, and compares anywhere else.
    default: auto
  results:
    description: The benchmark's output. Several files go on a line each.
  data:
    description: The dataset's name. Recording needs it.
  hub:
    description: The hub's folder, from the repository's root. The default is perf.
  branch:
    description: The branch that holds the hub, which is made if need be. The default is the one that is checked out.
  format:
    description: The format of the results, where it cannot be told from their content.
  host:
    description: A name for this kind of machine. Only runs with one name are compared. The default is like github-linux-x64.
  against:
    description: The baseline, which is history, a run, or a file that this job measured.
    default: history
  window:
    description: How many earlier runs make the history. The default is 30.
  threshold:
    description: The least change that is a regression, such as 10% or 1.5x. The default is 5%.
  fail-on:
    description: What fails a comparison. Some of claims, regressions, unconfirmed and missing with commas, or none.
    default: claims,regressions
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  comment-key:
    description: Tells apart the comments of matrix jobs that have the same dataset and host.
  deploy:
    description: Whether the mode pages also deploys the site that it uploads.
    default: "true"
  files:
    description: The Markdown files that the mode sync checks, on a line each. The default is those in hub.yaml, else README.md.
  assets:
    description: The folder of their images, if perfhub sync was given one.
  token:
    description: The token for comments and for the branch.
    default: ${{ github.token }}

outputs:
  outcome:
    description: passed, failed, inconclusive, or regressed where fail-on lets a regression through.
    value: ${{ steps.perfhub.outputs.outcome }}
  report:
    description: The path of the report, as Markdown.
    value: ${{ steps.perfhub.outputs.report }}
  site:
    description: The folder of the built site.
    value: ${{ steps.perfhub.outputs.site }}
  page-url:
    description: The address of the deployed site.
    value: ${{ steps.deploy.outputs.page_url }}

runs:
  using: composite
  steps:
    # In the action's own folder, so that the repository needs no package.json and its own packages stay as they are.
    - name: Install perfhub
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f lib/action.js ]; then
          npm ci --include=dev --ignore-scripts --engine-strict --no-audit --no-fund
          node scripts/build.js
        fi
    - if: inputs.mode == 'pages'
      id: pages
      uses: actions/configure-pages@v6
      with:
        token: ${{ inputs.token }}
    - name: Run perfhub
      id: perfhub
      shell: bash
      run: node "$GITHUB_ACTION_PATH/lib/action.js"
      env:
        PERFHUB_MODE: ${{ inputs.mode }}
        PERFHUB_RESULTS: ${{ inputs.results }}
        PERFHUB_DATA: ${{ inputs.data }}
        PERFHUB_HUB: ${{ inputs.hub }}
        PERFHUB_BRANCH: ${{ inputs.branch }}
        PERFHUB_FORMAT: ${{ inputs.format }}
        PERFHUB_HOST: ${{ inputs.host }}
        PERFHUB_AGAINST: ${{ inputs.against }}
        PERFHUB_WINDOW: ${{ inputs.window }}
        PERFHUB_THRESHOLD: ${{ inputs.threshold }}
        PERFHUB_FAIL_ON: ${{ inputs.fail-on }}
        PERFHUB_COMMENT: ${{ inputs.comment }}
        PERFHUB_COMMENT_KEY: ${{ inputs.comment-key }}
        PERFHUB_FILES: ${{ inputs.files }}
        PERFHUB_ASSETS: ${{ inputs.assets }}
        PERFHUB_TOKEN: ${{ inputs.token }}
        PERFHUB_JOB_STATUS: ${{ job.status }}
        PERFHUB_ORIGIN: ${{ steps.pages.outputs.origin }}
        PERFHUB_BASE_PATH: ${{ steps.pages.outputs.base_path }}
    - if: inputs.mode == 'pages'
      uses: actions/upload-pages-artifact@v5
      with:
        path: ${{ steps.perfhub.outputs.site }}
    - if: inputs.mode == 'pages' && inputs.deploy == 'true'
      id: deploy
      uses: actions/deploy-pages@v5
      with:
        token: ${{ inputs.token }}
