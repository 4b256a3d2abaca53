# shellcheck shell=bash
_scw_inventory() {
  local word=${COMP_WORDS[COMP_CWORD]} choices
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) choices="text json markdown csv" ;;
    --columns | --sort | --by) choices="name product zone state type address tags groups id project project_name" ;;
    --resolve) choices="instance elastic_metal apple_silicon private_network vpc project security_group placement_group
      volume snapshot image lb lb_backend lb_frontend" ;;
    *) [[ $word == -* ]] && choices="--list --host --table --explain --ssh-config --resolve --snapshot --diff
      --audit --doctor --init --migrate --schema --version --help --config --demo --from-snapshot --credentials-stdin
      --refresh --verbose --check --zone --project --limit --where --columns --format
      --history --ssh --probe --sort --by --sum --no-header --wait --since --baseline" ;;
  esac
  # shellcheck disable=SC2207 # macOS's bash has no mapfile
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _scw_inventory scw-inventory
