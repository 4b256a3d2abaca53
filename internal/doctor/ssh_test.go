package doctor

import "testing"

func TestVersionProblem(t *testing.T) {
	for printed, want := range map[string]string{
		"OpenSSH_8.4p1 Debian-5":  "ssh is OpenSSH 8.4",
		"OpenSSH_8.5p1":           "",
		"OpenSSH_10.0p2, OpenSSL": "",
		"Dropbear v2022.83":       "no OpenSSH is on PATH",
	} {
		t.Run(printed, func(t *testing.T) {
			if got := versionProblem(printed); got != want {
				t.Error(got)
			}
		})
	}
}
