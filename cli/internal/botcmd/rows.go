package botcmd

import (
	"strconv"
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

const shipColumns = "id faction class x y hull shield field effects cloaked stance order goal"

// columns names the cells of each table's rows. A new one goes last.
var columns = map[string][]string{
	"squads":   strings.Fields("faction class ships"),
	"ships":    strings.Fields(shipColumns),
	"inbound":  strings.Fields(shipColumns),
	"shots":    strings.Fields("faction class weapon x y to_x to_y left"),
	"events":   strings.Fields("kind step faction class weapon ship x y to_x to_y"),
	"parts":    strings.Fields("part faction kind cell_x cell_y level rotation health"),
	"deposits": strings.Fields("item x y left"),
	"markers":  strings.Fields("shape faction x y radius health part"),
}

// rows is JSON in the making. Tables are written by hand because a match stands still meanwhile, and
// encoding/json takes several times as long. Every value is followed by a comma, which end takes back.
type rows []byte

func (r rows) table(name string) rows { return append(r.quoted(name), ':', '[') }
func (r rows) begin() rows            { return append(r, '[') }
func (r rows) end() rows              { return r.close(']') }

func (r rows) close(bracket byte) rows {
	if r[len(r)-1] == ',' {
		r = r[:len(r)-1]
	}
	return append(r, bracket, ',')
}

// object begins one with the keys of a struct, and leaves it open for tables.
func (r rows) object(keys any) rows {
	r = appendJSON(r, keys)
	r[len(r)-1] = ','
	return r
}

// word is for the protocol's own words, which need no escapes.
func (r rows) word(w string) rows   { return append(r.quoted(w), ',') }
func (r rows) quoted(w string) rows { return append(append(append(r, '"'), w...), '"') }

func (r rows) null() rows       { return append(r, "null,"...) }
func (r rows) bool(v bool) rows { return append(strconv.AppendBool(r, v), ',') }

func (r rows) ints(values ...int64) rows {
	for _, v := range values {
		r = append(strconv.AppendInt(r, v, 10), ',')
	}
	return r
}

func (r rows) part(id planet.PartID) rows { return append(strconv.AppendUint(r, uint64(id), 10), ',') }

func (r rows) pos(p fixed.Pos) rows       { return r.dist(p.X).dist(p.Y) }
func (r rows) dist(d fixed.Dist) rows     { return r.decimal(int64(d), int64(fixed.Unit)) }
func (r rows) amount(a fixed.Amount) rows { return r.decimal(int64(a), int64(fixed.Point)) }

// decimal writes value/scale to the nearest hundredth.
func (r rows) decimal(value, scale int64) rows {
	hundredths := (max(value, -value)*100 + scale/2) / scale
	if value < 0 && hundredths > 0 {
		r = append(r, '-')
	}
	r = strconv.AppendInt(r, hundredths/100, 10)
	if part := byte(hundredths % 100); part > 0 {
		r = append(r, '.', '0'+part/10, '0'+part%10)
	}
	return append(r, ',')
}
