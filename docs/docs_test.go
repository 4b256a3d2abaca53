// Package docs holds the manual to the product: every config and console session in it is run.
//
// A page's blocks run in order, in one empty directory. A yaml block is a config, saved under the
// name in its first comment if that is a file's name. In a console block, "..." stands for any lines.
package docs

//go:generate go run ../tools/gendocs

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"scw-inventory/internal/cli"
	"scw-inventory/internal/day2/command"
	"scw-inventory/internal/hostvars"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"scw-inventory": func() {
			process := cli.Process{Args: os.Args, Getenv: os.Getenv, Stdout: os.Stdout, Stderr: os.Stderr}
			os.Exit(cli.Run(context.Background(), process))
		},
		"scw-day2": func() { os.Exit(command.Main(context.Background(), os.Args, os.Getenv, os.Stdout, os.Stderr)) },
	})
}

var (
	block       = regexp.MustCompile("(?ms)^```(yaml|console)\n(.*?)^```$")
	fileName    = regexp.MustCompile(`(?m)^# (\S+\.yml)$`)
	demoCommand = regexp.MustCompile(`(?m)^go run .*--demo.*$`)
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func shell(dir, command string) (string, error) {
	run := exec.Command("sh", "-c", command)
	run.Dir = dir
	run.Env = []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + dir,
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), // under -cover, the programs warn without it
	}
	said, err := run.CombinedOutput()
	return string(said), err
}

func TestPages(t *testing.T) {
	pages, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../README.md", "../CONTRIBUTING.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			dir, content := t.TempDir(), read(t, page)
			for _, found := range block.FindAllStringSubmatch(content, -1) {
				if found[1] == "yaml" {
					checkConfig(t, dir, found[2])
				} else {
					checkSession(t, dir, found[2])
				}
			}
			for _, command := range demoCommand.FindAllString(content, -1) {
				if said, err := shell(t.TempDir(), strings.Replace(command, "go run ./cmd/", "", 1)); err != nil {
					t.Errorf("%s: %s", command, said)
				}
			}
			for _, found := range link.FindAllStringSubmatch(content, -1) {
				checkLink(t, page, found[1], found[2])
			}
			if filepath.Dir(page) == "." && !strings.Contains(read(t, "../README.md"), "(docs/"+page+")") {
				t.Error("the README does not link to it")
			}
		})
	}
}

func checkLink(t *testing.T, page, path, anchor string) {
	target := page
	if path != "" {
		target = filepath.Join(filepath.Dir(page), path)
	}
	if _, err := os.Stat(target); err != nil {
		t.Error(err)
		return
	}
	if anchor == "" {
		return
	}

	for _, found := range heading.FindAllStringSubmatch(read(t, target), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(found[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return
		}
	}
	t.Errorf("%s has no heading for #%s", target, anchor)
}

func checkConfig(t *testing.T, dir, config string) {
	name := "example.yml"
	if found := fileName.FindStringSubmatch(config); found != nil {
		name = found[1]
	}
	if err := os.WriteFile(filepath.Join(dir, name), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	if said, err := shell(dir, "scw-inventory "+name+" --demo --list >/dev/null"); err != nil || said != "" {
		t.Errorf("%s\n%v: %s", config, err, said)
	}
}

func checkSession(t *testing.T, dir, session string) {
	for _, step := range strings.Split("\n"+session, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(strings.TrimSuffix(step, "\n")+"\n", "\n")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`+"\n", `(?:.*\n)*`)
		if said, _ := shell(dir, command); !regexp.MustCompile("^" + pattern + "$").MatchString(said) {
			t.Errorf("$ %s\n%s", command, said)
		}
	}
}

func TestEveryVariableAndModuleIsDocumented(t *testing.T) {
	modules, err := shell(t.TempDir(), "scw-day2 --list")
	if err != nil {
		t.Fatal(err)
	}
	for page, names := range map[string][]string{"variables.md": hostvars.Names(), "modules.md": strings.Fields(modules)} {
		for _, name := range names {
			if !strings.Contains(read(t, page), "`"+name+"`") {
				t.Errorf("%s lacks %s", page, name)
			}
		}
	}
}
