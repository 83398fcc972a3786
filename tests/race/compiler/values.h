#pragma once

#include "race/stepping/inspector.h"
#include "support/scenarios.h"

namespace lockstep::test {

// The values of a global after SETUP, or none if that went wrong.
inline QList<qint64> valuesOf(const SharedMachine& machine, const std::string& name, std::size_t most = 1) {
    race::State state;
    if (!machine->start(state).fine()) return {};
    const auto& globals = machine->program().globals;
    const auto id =
        static_cast<int>(std::ranges::find(globals, name, &race::Program::Global::name) - globals.begin());
    QList<qint64> values;
    for (const race::Inspector::Field& field : race::Inspector(*machine, state, {}).fieldsOf(id, most))
        values << field.value;
    return values;
}

// Copies of the pattern, with @ replaced by the number of each and $ by that of the next.
inline QString numbered(const QString& pattern, int count) {
    QString all;
    for (int index = 0; index < count; ++index)
        all += QString(pattern).replace('@', QString::number(index)).replace('$', QString::number(index + 1));
    return all;
}

} // namespace lockstep::test
