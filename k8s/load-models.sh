#!/usr/bin/env bash
set -euo pipefail

if (($# != 3)); then
  cat >&2 << 'USAGE'
usage: load-models.sh RELEASE NAMESPACE FOLDER

Copies the models in FOLDER, from `eqn models pull FOLDER`, to a release's model volume. None is
put in place until all match their checksums. Other models on the volume stay.
USAGE
  exit 2
fi
loader=deployment/$1-model-loader namespace=$2 folder=$3
if [[ ! -f $folder/SHA256SUMS ]]; then
  echo "load-models.sh: $folder holds no models; fill it with: eqn models pull $folder" >&2
  exit 2
fi

cluster() { kubectl --namespace "$namespace" "$@"; }

# This runs in the loader's pod, whose working folder is the volume.
unpack() {
  set -euo pipefail
  rm -rf .incoming
  mkdir .incoming
  trap 'rm -rf .incoming' EXIT
  tar -x -f - -C .incoming --no-same-owner
  (cd .incoming && sha256sum --check --quiet SHA256SUMS)
  for staged in .incoming/*/*; do
    model=${staged#.incoming/}
    mkdir -p "${model%/*}"
    rm -rf "$model"
    mv "$staged" "$model"
    echo "$model"
  done
}

cluster scale "$loader" --replicas=1 >&2
trap 'cluster scale "$loader" --replicas=0 >&2' EXIT
cluster rollout status "$loader" --timeout=10m >&2
tar -c -h -f - -C "$folder" . | cluster exec --stdin "$loader" -- bash -c "$(declare -f unpack); unpack"
