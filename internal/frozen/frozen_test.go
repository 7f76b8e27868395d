package frozen

import (
	"os"
	"path/filepath"
	"testing"
)

// verdict is a test that only notes whether it failed.
type verdict struct {
	testing.TB
	failed bool
}

func (v *verdict) Errorf(string, ...any) { v.failed = true }
func (v *verdict) Fatal(...any)          { v.failed = true }

func fails(t *testing.T, facts ...string) bool {
	v := &verdict{TB: t}
	Keep(v, "facts.txt", facts)
	return v.failed
}

func TestARecordIsWrittenOnceAndHeldTo(t *testing.T) {
	t.Chdir(t.TempDir())
	release := filepath.Join("testdata", "release-1")
	if err := os.MkdirAll(release, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("STARSTEP_FREEZE_INTO", release)
	if fails(t, "b", "a") || !fails(t, "c") {
		t.Fatal("want the first record written, and the second refused")
	}
	t.Setenv("STARSTEP_FREEZE_INTO", "")
	if fails(t, "a", "b", "new") || !fails(t, "a", "changed") {
		t.Error("want a new fact to pass, and a changed one to fail")
	}
}
