#!/usr/bin/env bash
set -euo pipefail

if (($# < 3)); then
  cat >&2 << 'USAGE'
usage: EQN_DB=postgresql://USER:PASSWORD@HOST/NAME make-secrets.sh RELEASE NAMESPACE FOLDER [HOST...]

Writes FOLDER/secrets.yaml, with every Secret that the chart needs, for
  kubectl apply --server-side --filename FOLDER/secrets.yaml
Each HOST is another DNS name that callers will use. It needs openssl and eqn, and no cluster.

Keep FOLDER safe. Running this again renews the certificates, which last a year, and keeps the
authorities, the hash key and access.toml. For a database that is already in use, first put its
hash key in FOLDER/hash-key. For the chart's gateway, put its API key in FOLDER/gateway-key.
USAGE
  exit 2
fi
release=$1 namespace=$2 folder=$3
shift 3
if [[ ! ${EQN_DB:-} =~ ^postgres(ql)?:// ]]; then
  echo "make-secrets.sh: set EQN_DB to the database's postgresql:// URL" >&2
  exit 2
fi

umask 077
mkdir -p "$folder"
cd "$folder"

# issue NAME DAYS [OPTION...] makes NAME.key and NAME.crt, whatever the machine's openssl.cnf says.
issue() {
  openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out "$1.key"
  openssl req -x509 -config /dev/null -key "$1.key" -subj "/O=$release/CN=$1" -days "$2" \
    -out "$1.crt" "${@:3}"
}

authority() {
  [[ -f $1.crt ]] || issue "$1" 3650 \
    -addext basicConstraints=critical,CA:TRUE,pathlen:0 -addext keyUsage=critical,keyCertSign
}

# certificate NAME AUTHORITY USAGES HOST...
certificate() {
  local hosts
  hosts=$(printf 'DNS:%s,' "${@:4}")
  issue "$1" 365 -CA "$2.crt" -CAkey "$2.key" -addext "subjectAltName=${hosts%,}" \
    -addext basicConstraints=critical,CA:FALSE -addext keyUsage=critical,digitalSignature \
    -addext "extendedKeyUsage=$3"
}

# secret NAME TYPE KEY=FILE...
secret() {
  local entry encoded
  printf -- '---\napiVersion: v1\nkind: Secret\ntype: %s\n' "$2"
  printf 'metadata: {name: "%s", namespace: "%s"}\ndata:\n' "$release-$1" "$namespace"
  for entry in "${@:3}"; do
    encoded=$(openssl base64 -A -in "${entry#*=}")
    printf '  %s: "%s"\n' "${entry%%=*}" "$encoded"
  done
}

# Under a new hash key, the stops of erased debtors would no longer be recognised.
[[ -s hash-key ]] || openssl rand -hex 32 | tr -d '\n' > hash-key
[[ -f access.toml ]] || eqn keys add access.toml --name gateway --role integration > api-key

# Two authorities, so that no caller can pose as a service.
authority server-ca
authority mesh-ca
# localhost is for kubectl port-forward.
certificate server server-ca serverAuth \
  "$release.$namespace.svc" "$release-negotiation.$namespace.svc" localhost "$@"

{
  printf %s "$EQN_DB" | secret database Opaque url=/dev/stdin
  secret hash-key Opaque key=hash-key
  secret access Opaque access.toml=access.toml
  secret tls kubernetes.io/tls tls.crt=server.crt tls.key=server.key ca.crt=server-ca.crt
  if [[ -s gateway-key ]]; then secret gateway-key Opaque key=gateway-key; fi
  for service in negotiation emotion strategy generation audit; do
    certificate "$service" mesh-ca serverAuth,clientAuth "$release-$service"
    secret "mesh-$service" kubernetes.io/tls \
      "tls.crt=$service.crt" "tls.key=$service.key" ca.crt=mesh-ca.crt
  done
} > secrets.yaml

echo "Wrote $folder/secrets.yaml. Callers need $folder/server-ca.crt and $folder/api-key." >&2
