// A litmus test's claims: formulas of propositional logic over the final values of its locations. By this
// stage litmus_text.cpp has turned herd7's "and" and "or" signs into C's && and ||.
#include "race/compiler/litmus_claims.h"

#include <cassert>
#include <set>

namespace lockstep::race {
namespace {

Formula negated(Formula inner) {
    return {.kind = Formula::Kind::Not, .parts = {std::move(inner)}};
}

Formula joined(Formula::Kind kind, std::vector<Formula> parts) {
    if (parts.size() == 1) return std::move(parts[0]);
    return {.kind = kind, .parts = std::move(parts)};
}

class ClaimsParser : GrammarRules {
public:
    ClaimsParser(ParseContext& shared, LitmusLocations& locations)
        : GrammarRules(shared), program_(unit.program()), locations_(locations) {}

    // claims = (claim | ";")*
    void claims(Litmus& test) {
        while (!in.atEnd()) {
            if (!in.accept(";")) claim(test);
        }
        show(test.condition);
        program_.shown.assign(shown_.begin(), shown_.end());
        // As herd7 has them: registers by thread and then as text, and then memory by name.
        std::ranges::sort(program_.shown, {}, [this](int index) {
            const Observed& each = program_.observed[static_cast<std::size_t>(index)];
            const int thread = each.thread < 0 ? limits::kThreads : each.thread;
            return std::pair(thread, each.name.substr(0, each.name.find(']')));
        });
    }

private:
    // claim = (("~" | "not")? "exists" | "forall" | "filter") formula | "locations" location-list
    void claim(Litmus& test) {
        const bool denies = in.accept("~") || in.accept("not");
        if (in.at("exists")) {
            takeKeyword("final condition");
            test.quantifier = denies ? Litmus::Quantifier::NotExists : Litmus::Quantifier::Exists;
            test.condition = formula();
        } else if (!denies && in.at("forall")) {
            takeKeyword("final condition");
            test.quantifier = Litmus::Quantifier::Forall;
            test.condition = formula();
        } else if (!denies && in.at("filter")) {
            takeKeyword("filter");
            test.filter = formula();
        } else if (!denies && in.at("locations")) {
            takeKeyword("locations");
            locationList();
        } else {
            in.wanted("'exists', '~exists', 'forall', 'filter' or 'locations'");
        }
    }

    // A test has at most one claim of each kind.
    void takeKeyword(std::string_view kind) {
        const Token& word = in.next();
        if (!kindsSeen_.insert(kind).second)
            throw Mistake{word.at, "The test has one of these already. Join the two."};
    }

    // location-list = "[" (location type? | ";" | ",")* "]"
    void locationList() {
        in.expect("[");
        while (!in.accept("]")) {
            if (in.accept(";") || in.accept(",")) continue;
            shown_.insert(observe(locations_.location()));
            while (in.at("*") || startsType(context, in.peek())) in.next();
        }
    }

    // formula = disjunction ("=>" formula)?
    Formula formula() {
        const Cursor::NestingGuard nesting(in);
        Formula premise = disjunction();
        if (!acceptPair("=", ">")) return premise;
        return {.kind = Formula::Kind::Implies, .parts = {std::move(premise), formula()}};
    }

    // disjunction = conjunction ("||" conjunction)*
    Formula disjunction() {
        std::vector<Formula> parts;
        do {
            parts.push_back(conjunction());
        } while (in.accept("||"));
        return joined(Formula::Kind::Or, std::move(parts));
    }

    // conjunction = literal ("&&" literal)*
    Formula conjunction() {
        std::vector<Formula> parts;
        do {
            parts.push_back(literal());
        } while (in.accept("&&"));
        return joined(Formula::Kind::And, std::move(parts));
    }

    // literal = ("~" | "not" | "!") literal | "true" | "false" | "(" formula ")" | comparison
    Formula literal() {
        const Cursor::NestingGuard nesting(in);
        if (in.accept("~") || in.accept("not") || in.accept("!")) return negated(literal());
        if (in.accept("true")) return {Formula::Kind::True};
        if (in.accept("false")) return {Formula::Kind::False};
        if (!in.accept("(")) return comparison();
        Formula inner = formula();
        in.expect(")");
        return inner;
    }

    // comparison = location ("=" | "==" | "!=" | "<>") (location | value)
    Formula comparison() {
        Formula equal{.kind = Formula::Kind::Equal, .left = {observe(locations_.location())}};
        const bool differs = in.accept("!=") || acceptPair("<", ">");
        if (!differs && !in.accept("==")) in.expect("=");
        // A bare name on the right is a value: that variable's address.
        if (in.at("[") || in.peek(1).is(":")) {
            equal.right.observed = observe(locations_.location());
        } else {
            equal.right.constant = locations_.value();
        }
        if (differs) return negated(std::move(equal));
        return equal;
    }

    // For a sign that C's lexer takes for two.
    bool acceptPair(std::string_view first, std::string_view second) {
        if (!in.at(first) || !in.peek(1).is(second)) return false;
        in.next();
        in.next();
        return true;
    }

    // Makes the location part of the final state, and gives its index there.
    int observe(const Location& place) {
        locations_.requireThread(place);
        const std::string text(place.name.text);
        const std::string name = place.thread ? std::to_string(*place.thread) + ":" + text : "[" + text + "]";
        std::vector<Observed>& all = program_.observed;
        const auto known = std::ranges::find(all, name, &Observed::name);
        if (known != all.end()) return static_cast<int>(known - all.begin());
        if (all.size() == limits::kObserved)
            throw Mistake{place.name.at,
                          "A final state can have at most " + std::to_string(limits::kObserved) + " values."};

        if (place.thread) {
            observeRegister(*place.thread, place.name, name);
        } else {
            if (!locations_.isMentioned(place.name)) warnUnused(name);
            all.push_back({name, -1, locations_.sharedVariable(place.name)});
        }
        return static_cast<int>(all.size()) - 1;
    }

    // A thread returns the registers that are observed.
    void observeRegister(int thread, const Token& written, const std::string& name) {
        Routine& routine = unit.function(program_.threads[static_cast<std::size_t>(thread)].function);
        program_.observed.push_back({name, thread, static_cast<int>(routine.results.size())});
        const auto variable = std::ranges::find(routine.variables, written.text, &Variable::name);
        if (variable == routine.variables.end()) {
            warnUnused(name);
            routine.results.push_back(make.number(0, make.word(), routine.end));
        } else {
            routine.results.push_back(make.local(&*variable, routine.end));
        }
    }

    void warnUnused(const std::string& name) {
        program_.warnings.push_back("The test asks about " + name + ", which it never uses, so that is 0.");
    }

    void show(const Formula& mentioning) {
        for (const Formula::Term& term : {mentioning.left, mentioning.right}) {
            if (term.observed >= 0) shown_.insert(term.observed);
        }
        for (const Formula& part : mentioning.parts) show(part);
    }

    Program& program_;
    LitmusLocations& locations_;
    std::set<std::string_view> kindsSeen_;
    std::set<int> shown_; // a location that only the filter mentions is observed, but not shown
};

} // namespace

void parseClaims(ParseContext& context, LitmusLocations& locations) {
    std::optional<Litmus>& test = context.unit.program().litmus;
    assert(test && "the header is read first");
    ClaimsParser(context, locations).claims(*test);
}

} // namespace lockstep::race
