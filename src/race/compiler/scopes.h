#pragma once

#include <cassert>
#include <unordered_map>

#include "race/compiler/tree.h"

namespace lockstep::race {

struct Symbol {
    enum class Kind : std::uint8_t { Local, Global, Function, Typedef, Constant };

    Kind kind;
    const Type* type = nullptr;
    Position at;
    std::int64_t number = 0; // the global's or the function's index, or the constant's value
    Variable* variable = nullptr;
};

// The symbol table: a stack of scopes, searched from the innermost. As in C, the tags of structs and enums
// are apart from other names.
class Scopes {
public:
    struct Scope {
        std::unordered_map<std::string_view, Symbol> names;
        std::unordered_map<std::string_view, Type*> tags;
        std::vector<const Variable*> variables;
    };

    void open() { scopes_.emplace_back(); }
    void close() {
        assert(!atFileScope());
        scopes_.pop_back();
    }
    Scope& innermost() { return scopes_.back(); }
    Scope& outermost() { return scopes_.front(); }
    [[nodiscard]] bool atFileScope() const { return scopes_.size() == 1; }

    [[nodiscard]] const Symbol* find(std::string_view name) const {
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            if (const auto found = scope->names.find(name); found != scope->names.end())
                return &found->second;
        }
        return nullptr;
    }

    [[nodiscard]] Type* findTag(std::string_view name) const {
        for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
            if (const auto found = scope->tags.find(name); found != scope->tags.end()) return found->second;
        }
        return nullptr;
    }

    [[nodiscard]] std::vector<std::string_view> names() const {
        std::vector<std::string_view> all;
        for (const Scope& scope : scopes_) {
            for (const auto& [name, symbol] : scope.names) all.push_back(name);
        }
        return all;
    }

private:
    std::deque<Scope> scopes_{1};
};

} // namespace lockstep::race
