#!/usr/bin/env bash
# Checks the image and the deployment files, with no container daemon, registry or cluster.
# Whatever listens does so in a network namespace of its own, which has only loopback.
set -euo pipefail
SELF=$(realpath "${BASH_SOURCE[0]}")
readonly SELF
cd "$(dirname "$SELF")"

usage() {
  cat <<'TEXT'
usage, as root: deploy/check.sh COMMAND

  base                 make a Debian 12 image, localhost/sortie-base, from this machine's apt sources
  build [BUD FLAGS]    build localhost/sortie on it
  run                  run the server, its health check and a load test in that image
  compose              validate the Compose and Prometheus files
  kubernetes           have a kube-apiserver accept the manifests
TEXT
}

fail() {
  echo "deploy/check.sh: $*" >&2
  exit 1
}

need() {
  local program
  for program in "$@"; do
    command -v "$program" >/dev/null || fail "$program is not on PATH; see docs/deploy.md"
  done
}

clean_up() {
  local pid
  for pid in $(jobs -p | tac); do
    kill "$pid" 2>/dev/null || true
    wait "$pid" || true
  done
  [[ -z ${CONTAINER:-} ]] || buildah rm "$CONTAINER" >/dev/null
  rm -rf "$SCRATCH"
}

# eventually LOG COMMAND...
eventually() {
  local log=$1 deadline=$((SECONDS + 90))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || fail "this never succeeded: $*"$'\n'"$(tail "$log")"
    sleep 0.5
  done
}

make_base() {
  need mmdebstrap buildah
  local sources=/etc/apt/sources.list.d/debian.sources
  [[ -f $sources ]] || sources=/etc/apt/sources.list
  mmdebstrap --variant=apt bookworm "$SCRATCH/base.tar" "$sources"
  CONTAINER=$(buildah from scratch)
  buildah add --quiet "$CONTAINER" "$SCRATCH/base.tar" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$CONTAINER"
  buildah commit --quiet --format docker "$CONTAINER" localhost/sortie-base
}

build_image() {
  need buildah
  # The OCI format has no health check.
  buildah bud --isolation chroot --format docker --build-arg BASE_IMAGE=localhost/sortie-base \
    --tag localhost/sortie "$@" ..
}

# The words of a command in the image's configuration, one a line.
configured() { buildah inspect --type image localhost/sortie | jq -r ".Docker.config.$1[]"; }

run_image() {
  need buildah jq openssl
  local serve probe figures
  mapfile -t serve < <(configured Cmd)
  mapfile -t probe < <(configured Healthcheck.Test | tail -n +2)
  CONTAINER=$(buildah from --pull-never localhost/sortie)
  mkdir -m 755 "$SCRATCH/secrets"
  local inside=(buildah run --isolation chroot -v "$SCRATCH/secrets:/run/secrets/sortie:ro" "$CONTAINER" --)
  local load=(sortie-load --server 127.0.0.1:7678 --pilots 200 --worlds 4 --seconds 10 --json)
  local trust=(--tls-ca /run/secrets/sortie/tls.crt) token=(--token-file /run/secrets/sortie/token)

  [[ $("${inside[@]}" id -u) == 10001 ]] || fail "the image does not run as its own user"
  ! "${inside[@]}" timeout 10 "${serve[@]}" >"$SCRATCH/log" 2>&1 || fail "it needs no token file"
  grep -q secrets/sortie/token "$SCRATCH/log" || fail "it did not ask for its token file"
  ! "${inside[@]}" "${probe[@]}" 2>/dev/null || fail "the health check passes with no server"

  SORTIE_SECRETS=$SCRATCH/made ./start.sh secrets
  cp --preserve=mode "$SCRATCH"/made/* "$SCRATCH/secrets"
  # shellcheck disable=SC2016
  "${inside[@]}" sh -c 'echo $$; exec "$@"' sh timeout 120 "${serve[@]}" >"$SCRATCH/pid" 2>"$SCRATCH/log" &
  local server=$!
  eventually "$SCRATCH/log" "${inside[@]}" "${probe[@]}"
  "${inside[@]}" sortie-server --check-health 127.0.0.1:7679
  ! "${inside[@]}" "${load[@]}" "${token[@]}" 2>/dev/null || fail "a host got in without TLS"
  ! "${inside[@]}" "${load[@]}" "${trust[@]}" 2>"$SCRATCH/refusal" || fail "a host got in without a token"
  grep -q token "$SCRATCH/refusal" || fail "$(cat "$SCRATCH/refusal")"
  figures=$("${inside[@]}" "${load[@]}" "${trust[@]}" "${token[@]}" --metrics 127.0.0.1:9678)
  jq 'del(.server_rss_mb)' <<<"$figures"
  jq -e '.hits > 0 and .server_cpu_us_per_pilot_tick > 0' <<<"$figures" >/dev/null ||
    fail "the load test measured no fight"

  kill -TERM "$(head -n 1 "$SCRATCH/pid")"
  wait "$server" || fail "the server did not stop cleanly"
  jq -e -s 'length > 0' "$SCRATCH/log" >/dev/null || fail "its log is not JSON"
  echo "The image serves, as user 10001 and over TLS, only those with its token."
}

check_compose() {
  need docker-compose promtool
  docker-compose --file compose.yaml --profile load config --quiet
  echo "compose.yaml is valid."
  promtool check config prometheus/prometheus.yml
}

check_kubernetes() {
  need etcd kube-apiserver kubectl openssl
  local token
  token=$(openssl rand -hex 16)
  echo "$token,check,1,system:masters" >"$SCRATCH/tokens.csv"
  openssl genrsa -out "$SCRATCH/accounts.key" 2048 2>/dev/null
  etcd --data-dir "$SCRATCH/etcd" >"$SCRATCH/etcd.log" 2>&1 &
  # It will not advertise a loopback address. This one is reserved for examples, and is never used.
  kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address 127.0.0.1 \
    --advertise-address 192.0.2.1 --endpoint-reconciler-type none \
    --service-cluster-ip-range 10.96.0.0/16 --cert-dir "$SCRATCH/certs" \
    --token-auth-file "$SCRATCH/tokens.csv" --authorization-mode RBAC \
    --service-account-issuer check --service-account-key-file "$SCRATCH/accounts.key" \
    --service-account-signing-key-file "$SCRATCH/accounts.key" >"$SCRATCH/log" 2>&1 &
  export KUBECONFIG=$SCRATCH/kubeconfig KUBECACHEDIR=$SCRATCH/cache
  cat >"$KUBECONFIG" <<YAML
apiVersion: v1
kind: Config
clusters:
  - name: check
    cluster: {server: "https://127.0.0.1:6443", certificate-authority: certs/apiserver.crt}
users: [{name: check, user: {token: "$token"}}]
contexts: [{name: check, context: {cluster: check, user: check}}]
current-context: check
YAML
  eventually "$SCRATCH/log" kubectl get --raw /readyz
  kubectl version
  # A pod template that the namespace's security level would refuse earns a warning.
  local apply=(kubectl apply --validate=strict --warnings-as-errors)
  "${apply[@]}" --kustomize kubernetes
  "${apply[@]}" --filename kubernetes/load-job.yaml
  # The second start must find the secrets of the first.
  for _ in 1 2; do SORTIE_SECRETS=$SCRATCH/secrets ./start.sh kubernetes; done
  kubectl --namespace sortie get secret sortie-token sortie-tls
}

command=${1:-}
shift || true
case $command in
  base | build | compose) ;;
  run | kubernetes)
    need unshare ip
    [[ -n ${SORTIE_OWN_NETWORK:-} ]] || SORTIE_OWN_NETWORK=1 exec unshare --net "$SELF" "$command"
    ip link set lo up
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac

SCRATCH=$(mktemp -d)
trap clean_up EXIT
case $command in
  base) make_base ;;
  build) build_image "$@" ;;
  run) run_image ;;
  compose) check_compose ;;
  kubernetes) check_kubernetes ;;
esac
