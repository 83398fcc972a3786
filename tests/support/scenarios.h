#pragma once

#include <QString>
#include <QTest>

#include "race/compiler/compile.h"
#include "race/stepping/replay.h"

namespace lockstep::test {

using SharedMachine = std::shared_ptr<const race::Machine>;
using Files = std::map<std::string, std::string>;

inline QString text(std::string_view bytes) {
    return QString::fromUtf8(bytes.data(), std::ssize(bytes));
}

inline SharedMachine machineOf(const race::Sources& sources, race::Rules rules = {},
                               const race::Defines& defines = {}) {
    return std::make_shared<const race::Machine>(race::compile(sources, defines), rules);
}

inline SharedMachine machineOf(const QString& source, race::Rules rules = {}) {
    return machineOf({{"s.c", source.toStdString()}}, rules);
}

inline race::Run played(const SharedMachine& machine, std::string_view schedule) {
    race::Run run(machine);
    follow(run, parseSchedule(*machine, schedule));
    return run;
}

// "holds", or each fault with its length and then each limit: "leak@3 assertion@5 cut:call-depth".
inline QString summaryOf(const race::Findings& found) {
    QStringList words;
    for (const race::Finding& fault : found.faults)
        words << text(nameOf(fault.kind)) + "@" + QString::number(fault.schedule.size());
    for (const race::Limit limit : found.limits) words << "cut:" + text(nameOf(limit));
    return words.isEmpty() ? "holds" : words.join(' ');
}

// Whether each schedule, written out and read again, ends in its fault with its last step.
inline bool replays(const SharedMachine& machine, const race::Findings& found) {
    return std::ranges::all_of(found.faults, [&machine](const race::Finding& finding) {
        const race::Run run = played(machine, formatSchedule(*machine, finding.schedule));
        const std::optional<race::Fault> fault = faultOf(run, {});
        return fault && fault->kind() == finding.kind && run.position() == std::ssize(finding.schedule);
    });
}

// The message of the InputError that it throws.
template <class Work>
QString refusalOf(Work work) {
    try {
        work();
    } catch (const InputError& failure) {
        return failure.what();
    }
    return "(accepted)";
}

} // namespace lockstep::test
