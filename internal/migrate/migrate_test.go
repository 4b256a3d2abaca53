package migrate

import (
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func translate(t *testing.T, source string) *Translation {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		t.Fatal(err)
	}

	return Translate(document.Content[0], Environment{
		Getenv:     func(string) string { return "" },
		PlainValue: func(_ string, node *yaml.Node) (string, bool) { return node.Value, true },
	})
}

func TestATranslationIsOursAndNeedsNoOther(t *testing.T) {
	for _, plugin := range Plugins() {
		printed, err := translate(t, "plugin: "+plugin).Print(false)
		if err != nil || !strings.Contains(string(printed), "\nplugin: "+ScriptPlugin+"\n") {
			t.Errorf("%s: %v\n%s", plugin, err, printed)
		}
		if translate(t, string(printed)) != nil {
			t.Errorf("the translation of %s is translated again", plugin)
		}
	}
}

func TestAKeyThatHadNoEffectIsNamedAtItsLine(t *testing.T) {
	warnings := translate(t, "plugin: scaleway.scaleway.scaleway\n\ncompose: {a: b}").Warnings
	if len(warnings) != 1 || warnings[0].Line != 3 || !strings.Contains(warnings[0].Text, "compose") {
		t.Errorf("%+v", warnings)
	}
}
