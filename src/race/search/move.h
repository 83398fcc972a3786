#pragma once

#include "race/machine/outcome.h"

namespace lockstep::race {

// The part of an Outcome that the search needs, in four bytes.
struct Move {
    Outcome::Kind kind = Outcome::Kind::Blocked;
    FaultKind fault = FaultKind::Assertion; // if it Faulted
    Limit limit = Limit::Work;              // if it was Cut
    bool independent = false;               // see partial_order.h

    [[nodiscard]] bool stepped() const { return kind == Outcome::Kind::Stepped; }
    [[nodiscard]] bool blocked() const { return kind == Outcome::Kind::Blocked; }
    [[nodiscard]] bool faultedWith(FaultKind wanted) const {
        return kind == Outcome::Kind::Faulted && fault == wanted;
    }
};

} // namespace lockstep::race
