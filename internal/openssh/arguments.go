package openssh

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

// Flag is one option of ssh's command line: "-v", or "-p" and its value.
type Flag []string

// The letters of the flags that take a value.
const takesValue = "BbcDEeFIiJLlmOoPpQRSWw"

// SplitArguments cuts what a user would give ssh, less the host, into flags and a command. ssh keeps the first value
// of an option, so the user's flags have to go before ours, and the command after the host.
func SplitArguments(words []string) (flags []Flag, command []string, err error) {
	for len(words) > 0 && len(words[0]) > 1 && words[0][0] == '-' {
		word := words[0]
		words = words[1:]
		if word == "--" {
			break
		}

		for letters := word[1:]; letters != ""; {
			flag := Flag{"-" + letters[:1]}
			needsValue := strings.Contains(takesValue, letters[:1])
			letters = letters[1:]

			switch {
			case flag[0] == "--":
				return nil, nil, fmt.Errorf("ssh has no option %s; those of scw-inventory go before --", text.Quote(word))
			case needsValue && letters != "":
				flag = append(flag, letters)
				letters = ""
			case needsValue && len(words) == 0:
				return nil, nil, fmt.Errorf("the option %s of ssh needs a value", flag[0])
			case needsValue:
				flag = append(flag, words[0])
				words = words[1:]
			}
			flags = append(flags, flag)
		}
	}
	return flags, words, nil
}

// FlagsOf is options as flags.
func FlagsOf(options ...Option) []Flag {
	flags := make([]Flag, len(options))
	for i, option := range options {
		flags[i] = Words(option)
	}
	return flags
}

// Arguments is ssh's command line for the host. The flags beat the host's options, which beat the user's ssh config.
// The destination is the address, so that the same blocks of that config apply as under Ansible.
func (t Target) Arguments(flags []Flag, command ...string) []string {
	return slices.Concat(slices.Concat(flags...), Words(t.Options...), Flag{"--", t.Address}, command)
}
