package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// request is one message from the page. Its verb says which of the other fields it uses.
type request struct {
	Verb  string `json:"verb"`
	ID    int    `json:"id"`    // above 0, it is answered even if all is well
	Token token  `json:"token"` // of an order or a setting

	Look look `json:"look"` // look; and "next" asks for a frame

	Command json.RawMessage `json:"command"`     // command, order: as in a commands file
	Planet  int             `json:"planet"`      // order, strike, dispatch, act, clear, rally
	Ships   []planet.ShipID `json:"ships"`       // order, strike, act; look: the selection, if it has changed
	Queue   bool            `json:"queue"`       // order, strike, dispatch
	Part    planet.PartID   `json:"part,string"` // strike: attack that part
	To      int             `json:"to"`          // dispatch: send all warships to that planet; rally: the point's planet

	Menu   string        `json:"menu"`   // act; clear: empty its queues
	Name   string        `json:"name"`   // act: use that action; rally: set that yard's point
	At     point         `json:"at"`     // act, rally
	Target planet.ShipID `json:"target"` // act
	Turns  uint8         `json:"turns"`  // act
	Shift  bool          `json:"shift"`  // act
	Sure   bool          `json:"sure"`   // act: its warning has been accepted

	Seat       int               `json:"seat"`       // sit, close, lineup
	Team       planet.Team       `json:"team"`       // lineup
	Difficulty galaxy.Difficulty `json:"difficulty"` // lineup

	On    bool    `json:"on"`    // pause, close; rally: false takes the point away
	Speed float64 `json:"speed"` // speed
	Text  string  `json:"text"`  // chat, set
	Peer  int     `json:"peer"`  // kick; and "start" and "fork" have no fields
	Step  int64   `json:"step"`  // seek: to that step; nudge: by that many; and "resume" has no fields
}

// look is what a tab shows.
type look struct {
	Planet int   `json:"planet"` // -1 before the page has chosen one
	Visit  int32 `json:"visit"`  // changes whenever the page has forgotten a planet's tables
	At     point `json:"at"`     // the camera
	Reach  int32 `json:"reach"`  // how far it sees, in units
	Map    bool  `json:"map"`    // the galaxy map is open
	Seat   int   `json:"seat"`   // whose view a spectator follows, or -1
	Sight  int   `json:"sight"`  // 1 more than the faction whose sight a spectator has, or 0 for all

	Selection int `json:"selection"` // changes with the selected ships, and is 0 for none
	selected  galaxy.ShipSet
}

// point is a place in whole units.
type point [2]int16

func (p point) pos() fixed.Pos { return fixed.At(int32(p[0]), int32(p[1])) }

func parseRequest(message []byte) (request, error) {
	r := request{Token: token{Planet: nowhere}}
	if err := json.Unmarshal(message, &r); err != nil {
		return r, fmt.Errorf("a request from the page is malformed: %w", err)
	}
	if r.Verb == "" {
		return r, errors.New("a request from the page has no verb")
	}
	return r, nil
}

// warning is the error of a request that the player must confirm.
type warning string

func (w warning) Error() string { return string(w) }

// sentence words an error for a player.
func sentence(err error) string {
	text := strings.TrimPrefix(err.Error(), netsync.ErrInvalid.Error()+": ")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}
