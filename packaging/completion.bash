# Completion for perigee and perigee-server. It reads their --help, and so always fits the program.

# Prints the words that may stand for an option's value, or returns 1 if that is a path.
_perigee_values() {
	case $1 in
	FILE | DIR | BACKUP | *SAVE*) return 1 ;;
	*'|'*) echo "${1//|/ }" ;;
	WORLD) echo station planet sea ;;
	NAME) [[ $2 != --world ]] || echo station planet sea void ;;
	esac
}

_perigee() {
	local program=${1/#\~/$HOME} typed=$2 before=$3 command=() help value words
	[[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
	[[ $typed != = ]] || typed=
	if [[ $program != *-server ]]; then
		if ((COMP_CWORD == 1)) && [[ $typed != -* ]]; then
			words=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]*\) .*/\1/p')
			mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
			return
		fi
		[[ ${COMP_WORDS[1]} == -* ]] && command=(play) || command=("${COMP_WORDS[1]}")
	fi
	help=$("$program" "${command[@]}" --help 2>/dev/null)
	[[ $before != --+([a-z-]) ]] || value=$(sed -n "s/^  $before \([^ ]\{1,\}\).*/\1/p" <<<"$help")
	if [[ $value ]]; then
		words=$(_perigee_values "$value" "$before") || { compopt -o default && return; }
	elif [[ $typed == -* ]]; then
		words="$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help") --help --version"
	elif [[ ${command[*]} == key ]] && ((COMP_CWORD == 2)); then
		words=$(head -n 1 <<<"$help" | grep -oE '(\[|\| )[a-z]+' | tr -d '[| ')
	else
		compopt -o default
		return
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -F _perigee perigee perigee-server
