package view

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// class is a class of ship as the page gets it, in units, points and seconds.
type class struct {
	Name        string   `json:"name"`
	Warship     bool     `json:"warship"`
	Hull        float64  `json:"hull"`
	Regen       float64  `json:"regen"`
	Armour      string   `json:"armour"`
	Taken       float64  `json:"taken"`
	Shield      float64  `json:"shield"`
	ShieldRegen float64  `json:"shieldRegen"`
	Speed       float64  `json:"speed"`
	Radius      float64  `json:"radius"`
	Weapons     []weapon `json:"weapons"`
	Field       float64  `json:"field"`
	Gravity     float64  `json:"gravity"`
	Cloaked     bool     `json:"cloaked"`
	Detect      float64  `json:"detect"`
	Scout       bool     `json:"scout"`
	Aura        aura     `json:"aura"`
	Drones      int32    `json:"drones"`
	DroneClass  int      `json:"droneClass"`
}

type weapon struct {
	Damage    float64            `json:"damage"`
	Reload    float64            `json:"reload"`
	Range     float64            `json:"range"`
	ShotSpeed float64            `json:"shotSpeed"`
	Blast     float64            `json:"blast"`
	Against   map[string]float64 `json:"against"`
	Effect    effect             `json:"effect"`
}

type effect struct {
	Kind     combat.EffectKind `json:"kind"`
	Strength float64           `json:"strength"`
	Time     float64           `json:"time"`
}

type aura struct {
	effect
	Radius float64 `json:"radius"`
	Allies bool    `json:"allies"`
}

// variant is a class as one faction has it, with its modifier.
type variant struct {
	Faction planet.Faction `json:"faction"`
	Of      planet.ClassID `json:"of"`
	Class   class          `json:"class"`
}

func describeVariants(g *galaxy.Galaxy, v *viewer) []variant {
	all := []variant{}
	for _, r := range g.Inspect(0).Rules().Research {
		if v.privyTo(r.Faction) {
			all = append(all, variant{r.Faction, r.Class, describeClass(g.Classes()[r.Class], r.Modifier)})
		}
	}
	return all
}

func describeClass(c planet.Class, m combat.Modifier) class {
	c = c.Modified(m)
	out := class{
		Name: c.Name, Warship: isWarship(&c), Hull: points(c.Hull), Regen: points(c.Regen), Armour: c.Armour, Taken: share(combat.Factor(m.Taken)),
		Shield: points(c.Shield), ShieldRegen: points(c.ShieldRegen), Speed: units(c.Speed), Radius: units(c.Radius), Weapons: []weapon{},
		Field: units(c.Field), Gravity: units(c.Gravity), Cloaked: c.Cloaked, Detect: units(c.Detect), Scout: c.Scout,
		Aura: aura{describeEffect(c.Aura.Effect), units(c.Aura.Radius), c.Aura.Allies}, Drones: c.Hangar.Drones, DroneClass: int(c.Hangar.Class),
	}
	for _, w := range c.Weapons() {
		against := map[string]float64{}
		for i := 0; w.Against != nil && i < len(w.Against.Armours); i++ {
			against[w.Against.Armours[i]] = share(w.Against.Factors[i])
		}
		out.Weapons = append(out.Weapons, weapon{
			points(w.Damage), seconds(w.Reload), units(w.Range), units(w.ShotSpeed), units(w.Blast), against, describeEffect(w.Effect),
		})
	}
	return out
}

func describeEffect(e combat.Effect) effect {
	return effect{e.Kind, share(e.Strength), seconds(e.Time)}
}

func isWarship(c *planet.Class) bool { return c.Speed > 0 && (c.Damage > 0 || c.Hangar.Drones > 0) }

func seconds(d fixed.Duration) float64 { return float64(d) / float64(fixed.Second) }
