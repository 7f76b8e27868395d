package economy

import (
	"errors"
	"fmt"
)

// Why a command is refused. The errors of [bases.Manager.Add] are reasons too.
var (
	ErrOwner   = errors.New("not yours")
	ErrCost    = errors.New("not enough in stock")
	ErrNoPart  = errors.New("nothing to work on")
	ErrProduct = errors.New("a station cannot craft that")
	ErrLimit   = errors.New("too many")
)

func refuse(reason error, format string, args ...any) error {
	return fmt.Errorf("%w: %s", reason, fmt.Sprintf(format, args...))
}

func afford(stock, cost Items) error {
	if short := stock.pay(cost); short != (Items{}) {
		return refuse(ErrCost, "it takes %v more", short)
	}
	return nil
}
