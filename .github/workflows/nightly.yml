name: Nightly
on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  full:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: sudo apt-get update && sudo apt-get install -y haproxy iproute2 nftables
      # One test clones the checkout, and git refuses a repository that belongs to another user.
      - run: sudo git config --system --add safe.directory '*'
      # The traffic tests need root. The runner's conda installs kube-proxy and helm.
      - run: sudo env "PATH=$PATH:$CONDA/bin" npm run test:full
