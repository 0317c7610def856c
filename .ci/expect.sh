# Shared by the checks in this directory.

expect() {
  local subject=$1 expected=$2 actual=$3
  if [[ $actual != "$expected" ]]; then
    echo "FAILED $subject: expected '$expected', got '$actual'" >&2
    exit 1
  fi
  echo "ok $subject: $actual"
}
