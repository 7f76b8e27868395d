package botcmd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/galaxy"
)

// question is a line for the program, and how its answer is known.
type question struct {
	line   []byte
	galaxy *galaxy.Galaxy // only for what no step changes
	step   int64
	hello  bool
}

// answer is what a program's line means for the observer.
type answer struct {
	wish    *Wish
	refused []refusal
}

// junk says why a line is not the answer to q, or returns nil.
func (q question) junk(line []byte) error {
	var head struct {
		Protocol *int
		Seen     *float64 // some languages give a whole number back as 10.0
	}
	err := json.Unmarshal(line, &head)
	switch {
	case errors.As(err, new(*json.SyntaxError)):
		return errors.New("it is not JSON; log to standard error")
	case q.hello && (err != nil || head.Protocol == nil):
		return fmt.Errorf(`the answer to the hello has "protocol": %d`, Protocol)
	case !q.hello && (err != nil || head.Seen == nil || *head.Seen != float64(q.step)):
		return fmt.Errorf(`the answer to this observation has "seen": %d`, q.step)
	}
	return nil
}

// read takes an answer apart, and sends each of its commands. A mistake costs only the part that has it, and is among the
// refusals. The error is for a program that speaks another protocol.
func (q question) read(line []byte, send func(command []byte) error) (a answer, err error) {
	refuse := func(what json.RawMessage, err error) {
		if !utf8.Valid(what) { // it goes back to the program, whose lines are UTF-8
			what = bytes.ToValidUTF8(what, []byte("\uFFFD"))
		}
		a.refused = append(a.refused, refusal{what, err.Error()})
	}
	var in struct {
		Protocol int
		Seen     float64
		Observe  *json.RawMessage
		Commands []json.RawMessage
	}
	if err := decodeStrictly(line, &in); err != nil {
		refuse(nil, fmt.Errorf("the answer: %w", err))
	}
	if q.hello && in.Protocol != Protocol {
		return a, fmt.Errorf("it speaks protocol %d, and this release has only protocol %d", in.Protocol, Protocol)
	}
	if in.Observe != nil {
		var w Wish
		if err = decodeStrictly(*in.Observe, &w); err == nil {
			err = w.check(q.galaxy)
		}
		if err != nil {
			refuse(nil, fmt.Errorf("observe: %w", err))
		} else {
			a.wish = &w
		}
	}
	size := 0
	for i, text := range in.Commands {
		data, err := encode(q.galaxy, text)
		if size += len(data); i == maxCommands || size > maxCommandBytes {
			refuse(nil, fmt.Errorf("an answer can have %d commands, of %d KiB when encoded: the last %d were dropped",
				maxCommands, maxCommandBytes>>10, len(in.Commands)-i))
			break
		}
		if err == nil {
			err = send(data)
		}
		if err != nil {
			refuse(text, err)
		}
	}
	return a, nil
}

func encode(g *galaxy.Galaxy, text []byte) ([]byte, error) {
	c, err := g.ParseCommand(text)
	if err != nil {
		return nil, err
	}
	return g.Encode(c)
}

// decodeStrictly reports an unknown key or a wrong type, in words that name no Go type. It fills in the other keys even then.
func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %.40s%s", wrong.Value, strings.TrimSuffix(" in "+strings.ToLower(wrong.Field), " in "))
	} else if err != nil {
		return fmt.Errorf("%.80s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}
