package state

import (
	"fmt"
	"maps"
	"slices"
)

// refusal unwinds a load, so that no Describe goes on to use a part that was refused.
type refusal struct{ err error }

// Load replaces the state of d with a snapshot's, and keeps no reference to the snapshot. A field
// that the snapshot lacks becomes zero, and one that d lacks is an error.
//
// The snapshot need not be trusted: memory grows only in proportion to it. The error is
// [ErrBadSnapshot] and names the field. After an error, d is half loaded and must be thrown away.
func Load(d Describer, snapshot []byte) (err error) {
	body, err := rootBody(snapshot)
	if err != nil {
		return err
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			err = r.err
		default:
			panic(r)
		}
	}()
	v := Visitor{task: loading}
	root := v.loadOpen(named(""), body)
	d.Describe(&v)
	v.close(root)
	return nil
}

// Fail refuses the snapshot that is being loaded. It does not return: [Load] stops at once, with an
// error that wraps err. A nil err, or a visitor that is not loading, makes it do nothing.
func (v *Visitor) Fail(err error) {
	if err != nil && v.task == loading {
		v.failAt("", err)
	}
}

func (v *Visitor) failAt(name string, err error) {
	panic(refusal{badSnapshot(v.pathTo(name), err)})
}

func badSnapshot(path string, err error) error {
	if path == "" {
		return fmt.Errorf("%w: %w", ErrBadSnapshot, err)
	}
	return fmt.Errorf("%w: %s: %w", ErrBadSnapshot, path, err)
}

// take removes a field from the open group.
func (v *Visitor) take(name string, t tag) field {
	f, ok := v.unread[name]
	if !ok && t.shape() == tagColumn && v.unread[name+secondSuffix].second {
		name += secondSuffix
		f, ok = v.unread[name]
	}
	if ok && f.tag != t {
		if f.tag.shape() != tagColumn || t.shape() != tagColumn {
			v.failAt(name, errType)
		}
		// This column may have been empty, and the field belong to a later one of the same name.
		f.asked = true
		v.unread[name] = f
		return field{}
	}
	delete(v.unread, name)
	return f
}

func (v *Visitor) loadOpen(s segment, body []byte) frame {
	f := frame{segment: s, unread: v.unread}
	if v.path = append(v.path, s); len(v.path) > maxDepth {
		v.Fail(errDepth)
	}
	fields, _, err := parseGroup(body)
	v.Fail(err)
	v.unread, err = byName(fields)
	v.Fail(err)
	return f
}

func (v *Visitor) checkAllRead() {
	if len(v.unread) > 0 {
		name := slices.Sorted(maps.Keys(v.unread))[0]
		if v.unread[name].asked {
			v.failAt(name, errType)
		}
		v.Fail(fmt.Errorf("this program knows no field %q", name))
	}
}

func loadList[T any](v *Visitor, name string, p *[]T, each func(*Visitor, *T)) {
	elements, err := parseList(v.take(name, tagList).body)
	list := v.loadOpen(named(name), nil)
	v.Fail(err)
	*p = (*p)[:min(len(*p), len(elements))]
	for i, body := range elements {
		// Growing by one lets each refuse a hostile list before all of it has taken memory.
		*p = resize(*p, max(len(*p), i+1))
		element := v.loadOpen(segment{index: i}, body)
		each(v, &(*p)[i])
		v.close(element)
	}
	v.close(list)
}
