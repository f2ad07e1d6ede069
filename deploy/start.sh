#!/usr/bin/env bash
# Starts the server with TLS and a token, first making those that are missing. See docs/deploy.md.
set -euo pipefail
DEPLOY=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
SORTIE_SECRETS=$(realpath --canonicalize-missing "${SORTIE_SECRETS:-$DEPLOY/secrets}")
readonly DEPLOY
export SORTIE_SECRETS

usage() {
  cat <<'TEXT'
usage: deploy/start.sh COMMAND [NAME...]

  docker        build the image, and run it on 127.0.0.1:7678
  compose       the same in the background, with Prometheus
  kubernetes    apply the manifests and their secrets to kubectl's current cluster
  secrets       only make the token and the certificate

Each NAME is a further DNS name by which hosts reach the server, for a new certificate.
TEXT
}

fail() {
  echo "deploy/start.sh: $*" >&2
  exit 1
}

make_certificate() {
  local name names=IP:127.0.0.1
  for name in localhost server sortie sortie.sortie{,.svc,.svc.cluster.local} "$@"; do
    names+=,DNS:$name
  done
  local said
  said=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650 \
    -subj /CN=sortie -addext "subjectAltName=$names" -addext basicConstraints=critical,CA:FALSE \
    -keyout tls.key -out tls.crt 2>&1) || fail "$said"
  chmod 644 tls.key tls.crt
}

# The container's user must read the files, so the folder is what keeps other users out.
make_secrets() (
  install -d -m 700 "$SORTIE_SECRETS"
  cd "$SORTIE_SECRETS"
  umask 022
  [[ -s token ]] || openssl rand -hex 32 >token
  [[ -e tls.crt || -e tls.key ]] || make_certificate "$@"
  [[ -f tls.crt && -f tls.key ]] || fail "$PWD needs both tls.crt and tls.key, or neither"
  for name in "$@"; do
    [[ $(openssl x509 -in tls.crt -noout -checkhost "$name") == *"does match"* ]] ||
      fail "$PWD/tls.crt is not for $name; remove it and tls.key to have new ones made"
  done
  echo "Hosts need $PWD/token and $PWD/tls.crt."
)

start_docker() {
  local file mounts=()
  for file in token tls.crt tls.key; do
    mounts+=(--volume "$SORTIE_SECRETS/$file:/run/secrets/sortie/$file:ro")
  done
  docker build --tag sortie --build-arg "BASE_IMAGE=${SORTIE_BASE_IMAGE:-debian:12-slim}" "$DEPLOY/.."
  exec docker run --rm --cpus "${SORTIE_CPUS:-2}" --publish 127.0.0.1:7678:7678 "${mounts[@]}" sortie
}

# add_secret KIND NAME FLAG...: one that the cluster has already stays as it is.
add_secret() {
  local found
  found=$(kubectl --namespace sortie get secret "$2" --ignore-not-found --output name)
  if [[ -n $found ]]; then
    echo "The cluster keeps its own $found."
  else
    kubectl --namespace sortie create secret "$@"
  fi
}

start_kubernetes() {
  kubectl apply --filename "$DEPLOY/kubernetes/namespace.yaml"
  add_secret generic sortie-token --from-file="token=$SORTIE_SECRETS/token"
  add_secret tls sortie-tls --cert "$SORTIE_SECRETS/tls.crt" --key "$SORTIE_SECRETS/tls.key"
  kubectl apply --kustomize "$DEPLOY/kubernetes"
}

command=${1:-}
shift || true
case $command in
  docker | compose | kubernetes | secrets) make_secrets "$@" ;;
  *)
    usage >&2
    exit 2
    ;;
esac
case $command in
  docker) start_docker ;;
  compose) docker compose --file "$DEPLOY/compose.yaml" up --build --detach ;;
  kubernetes) start_kubernetes ;;
esac
