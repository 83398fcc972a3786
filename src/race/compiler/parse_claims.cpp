#include "race/compiler/parser.h"

// What a litmus test says after its threads.
namespace lockstep::race {
namespace {

void markShown(const Formula& formula, std::set<int>& shown) {
    for (const Formula::Term& term : {formula.left, formula.right}) {
        if (term.observed >= 0) shown.insert(term.observed);
    }
    for (const Formula& part : formula.parts) markShown(part, shown);
}

Formula negated(Formula inner) {
    return {.kind = Formula::Kind::Not, .parts = {std::move(inner)}};
}

} // namespace

// claims = ("locations" "[" (location type? ";")* "]" | "filter" formula | quantifier formula | ";")*
void Parser::claims() {
    Litmus& test = *program_.litmus;
    std::set<int> shown;
    std::set<std::string_view> met;
    while (!in_.atEnd()) {
        if (in_.accept(";")) continue;
        const bool denies = in_.accept("~") || in_.accept("not");
        const Token& word = in_.peek();
        const bool quantifies = word.is("exists") || (word.is("forall") && !denies);
        if (!quantifies && (denies || !(word.is("locations") || word.is("filter"))))
            in_.wanted("'exists', '~exists', 'forall', 'filter' or 'locations'");
        if (!met.insert(quantifies ? "final condition" : word.text).second)
            throw Mistake{word.at, "The test has one of these already. Join the two."};
        in_.next();
        if (word.is("locations")) {
            locations(shown);
        } else {
            (quantifies ? test.condition : test.filter) = formula();
        }
        if (word.is("exists"))
            test.quantifier = denies ? Litmus::Quantifier::NotExists : Litmus::Quantifier::Exists;
    }
    markShown(test.condition, shown);
    program_.shown.assign(shown.begin(), shown.end());
    // As herd7 has them: registers by thread and then as text, and then memory by name.
    std::ranges::sort(program_.shown, {}, [this](int index) {
        const Observed& each = program_.observed[static_cast<std::size_t>(index)];
        return std::pair(static_cast<unsigned>(each.thread), each.name.substr(0, each.name.find(']')));
    });
}

void Parser::locations(std::set<int>& shown) {
    in_.expect("[");
    while (!in_.accept("]")) {
        if (in_.accept(";") || in_.accept(",")) continue;
        shown.insert(observe(location()));
        while (in_.at("*") || startsType(in_.peek())) in_.next();
    }
}

int Parser::observe(const Location& place) {
    requireThread(place);
    const std::string text(place.name.text);
    const std::string name = place.thread < 0 ? "[" + text + "]" : std::to_string(place.thread) + ":" + text;
    std::vector<Observed>& all = program_.observed;
    const auto known = std::ranges::find(all, name, &Observed::name);
    if (known != all.end()) return static_cast<int>(known - all.begin());
    if (all.size() == limits::kObserved)
        throw Mistake{place.name.at,
                      "A final state can have at most " + std::to_string(limits::kObserved) + " values."};

    bool used = sharedVariables_.contains(place.name.text);
    if (place.thread < 0) {
        all.push_back({name, -1, sharedVariable(place.name)});
    } else {
        const int function = program_.threads[static_cast<std::size_t>(place.thread)].function;
        Routine& routine = tree_.routines[static_cast<std::size_t>(function)];
        const auto variable = std::ranges::find(routine.variables, place.name.text, &Variable::name);
        used = variable != routine.variables.end();
        all.push_back({name, place.thread, static_cast<int>(routine.results.size())});
        routine.results.push_back(used ? make_.local(&*variable, routine.end)
                                       : make_.number(0, make_.word, routine.end));
    }
    if (!used)
        program_.warnings.push_back("The test asks about " + name + ", which it never uses, so that is 0.");
    return static_cast<int>(all.size()) - 1;
}

// formula = disjunction ("=>" formula)?
Formula Parser::formula() {
    const Cursor::Deeper deeper(in_);
    Formula premise = junction(Formula::Kind::Or);
    if (!in_.at("=") || !in_.peek(1).is(">")) return premise;
    in_.next();
    in_.next();
    return {.kind = Formula::Kind::Implies, .parts = {std::move(premise), formula()}};
}

// disjunction = conjunction ("\/" conjunction)*      conjunction = literal ("/\" literal)*
Formula Parser::junction(Formula::Kind kind) {
    Formula all{.kind = kind};
    do {
        all.parts.push_back(kind == Formula::Kind::Or ? junction(Formula::Kind::And) : literal());
    } while (in_.accept(kind == Formula::Kind::Or ? "||" : "&&"));
    return all.parts.size() == 1 ? std::move(all.parts[0]) : std::move(all);
}

// literal = ("~" | "not") literal | "(" formula ")" | "true" | "false" | location ("=" | "!=") (location |
// value)
Formula Parser::literal() {
    const Cursor::Deeper deeper(in_);
    if (in_.accept("~") || in_.accept("not") || in_.accept("!")) return negated(literal());
    if (in_.accept("true")) return {Formula::Kind::True};
    if (in_.accept("false")) return {Formula::Kind::False};
    if (in_.accept("(")) {
        Formula inner = formula();
        in_.expect(")");
        return inner;
    }
    Formula equal{.kind = Formula::Kind::Equal, .left = {observe(location())}};
    const bool differs =
        in_.accept("!=") || (in_.at("<") && in_.peek(1).is(">") && in_.accept("<") && in_.accept(">"));
    if (!differs && !in_.accept("==")) in_.expect("=");
    // A bare name on the right is that variable's address.
    if (in_.at("[") || in_.peek(1).is(":")) {
        equal.right.observed = observe(location());
    } else {
        equal.right.constant = litmusValue();
    }
    return differs ? negated(std::move(equal)) : std::move(equal);
}

} // namespace lockstep::race
