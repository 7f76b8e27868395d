package botcmd

import (
	"testing"
	"unicode/utf8"
)

// Whatever a program answers, its commands stay within the limits, and its next observation is one line of JSON.
func FuzzAnswer(f *testing.F) {
	f.Add([]byte(`{"protocol": 1, "observe": {"every": 2, "planets": ["Crux"], "with": ["map", "events"]}}`), true)
	f.Add([]byte(`{"seen": 0.0, "commands": [{"view": "Crux"}, {"move": {"planet": "Aster", "ships": [[1, 9]], "to": [4, 0]}}]}`), false)
	f.Add([]byte(`{"seen": 0, "comands": 1, "commands": [null, {"view": "\u2028"}, []], "observe": {"every": -1}}`), false)
	f.Add([]byte("{\"seen\": 0, \"commands\": [{\"view\":\r\"\xff\"}]}"), false)
	f.Add([]byte(`{"protocol": 2}`), true)
	f.Add([]byte(`a banner`), false)
	g := duel()
	f.Fuzz(func(t *testing.T, line []byte, hello bool) {
		q := question{galaxy: g, hello: hello}
		if q.junk(line) != nil {
			return
		}
		commands, size := 0, 0
		a, _ := q.read(line, func(data []byte) error { commands, size = commands+1, size+len(data); return nil })
		if commands > maxCommands || size > maxCommandBytes {
			t.Errorf("%d commands of %d bytes were sent", commands, size)
		}
		p := Player{observer: NewObserver(g, 0, marking)}
		p.heed(g, a)
		next := p.observation(g).line
		if planetsOf(t, string(next)); !utf8.Valid(next) {
			t.Errorf("the observation is not UTF-8: %q", next)
		}
	})
}

func TestAWishIsReadAsProgramsWriteIt(t *testing.T) {
	q := question{galaxy: duel()}
	for wish, want := range map[string]string{
		`"every": 5.0`:        "",
		`"every": 2.5`:        "observe: every is 2.5, and must be a whole number of at least 1",
		`"planets": ["crux"]`: `observe: there is no planet "crux"; did you mean "Crux"?`,
	} {
		a, _ := q.read([]byte(`{"seen": 0, "observe": {`+wish+`}}`), nil)
		if granted := a.wish != nil; granted != (want == "") || !granted && a.refused[0].Error != want {
			t.Errorf("%s: got %+v, want %q", wish, a, want)
		}
	}
}
