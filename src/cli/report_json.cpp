#include "cli/report_json.h"

#include <array>
#include <charconv>

#include "cli/json_output.h"

namespace lockstep::cli {
namespace {

class JsonStream {
public:
    explicit JsonStream(std::ostream& out) : out_(out) {}

    JsonStream& key(std::string_view name) {
        separate();
        text_.append("\"").append(name).append("\":");
        fresh_ = true;
        return *this;
    }

    void open(char bracket) {
        separate();
        text_ += bracket;
        fresh_ = true;
    }

    void close(char bracket) {
        text_ += bracket;
        fresh_ = false;
        if (text_.size() > 65536) flush();
    }

    void literal(std::string_view word) {
        separate();
        text_ += word;
    }

    void text(std::string_view value) {
        const bool plain =
            std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
        if (!plain) return literal(Json(value).dump(-1, ' ', false, Json::error_handler_t::replace));
        literal("\"");
        text_.append(value).append("\"");
    }

    void number(double value) {
        if (!std::isfinite(value)) return literal("null");
        std::array<char, 32> digits{};
        const bool whole =
            std::abs(value) < 9e18 && value == static_cast<double>(static_cast<std::int64_t>(value));
        const auto result =
            whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(value))
                  : std::to_chars(digits.begin(), digits.end(), value);
        literal({digits.data(), result.ptr});
    }

    void list(const std::vector<std::string>& values) {
        open('[');
        for (const std::string& value : values) text(value);
        close(']');
    }

    void endLine() {
        text_ += '\n';
        flush();
    }

private:
    void separate() {
        if (!std::exchange(fresh_, false)) text_ += ',';
    }

    void flush() {
        out_ << text_;
        text_.clear();
    }

    std::ostream& out_;
    std::string text_;
    bool fresh_ = true;
};

void writeDetails(std::span<const reports::Detail> details, JsonStream& json) {
    struct Keys {
        std::string_view list, name, amount;
    };
    static constexpr std::array<Keys, 5> kByRole{{{"waiter_sites", "name", "count"},
                                                  {"holder_sites", "name", "count"},
                                                  {"stack", "symbol", ""},
                                                  {"call_graph", "symbol", "percent"},
                                                  {"percentiles", "rank", "clat_us"}}};
    for (std::size_t at = 0; at < details.size(); ++at) {
        const reports::Detail& detail = details[at];
        const Keys& keys = kByRole[static_cast<std::size_t>(detail.role)];
        if (at == 0 || details[at - 1].role != detail.role) json.key(keys.list).open('[');
        json.open('{');
        json.key(keys.name).text(detail.name);
        if (!keys.amount.empty()) json.key(keys.amount).number(detail.amount);
        if (detail.role == reports::Detail::Role::Call) json.key("depth").number(detail.depth);
        json.close('}');
        if (at + 1 == details.size() || details[at + 1].role != detail.role) json.close(']');
    }
}

void writeRow(const reports::Report& report, std::size_t row, JsonStream& json) {
    const reports::Schema& schema = *report.schema;
    json.open('{');
    for (std::size_t at = 0; at < schema.labels.size(); ++at) {
        if (!report.text(row, at).empty() || schema.labels[at].key == "name")
            json.key(schema.labels[at].key).text(report.text(row, at));
    }
    for (std::size_t at = 0; at < schema.figures.size(); ++at) {
        if (const double value = report.number(row, at); reports::present(value))
            json.key(schema.figures[at].key).number(value);
    }
    if (report.rows[row].sinceBoot) json.key("since_boot").literal("true");
    if (report.runs.size() > 1) json.key("run").number(report.rows[row].run);
    json.key("line").number(report.rows[row].line);
    writeDetails(report.detailsOf(row), json);
    json.close('}');
}

void writeRuns(const reports::Report& report, JsonStream& json) {
    json.key("runs").open('[');
    for (const reports::Run& run : report.runs) {
        json.open('{');
        json.key("label").text(run.label);
        json.key("line").number(report.rows[run.firstRow].line);
        json.key("rows").number(static_cast<double>(run.endRow - run.firstRow));
        json.close('}');
    }
    json.close(']');
}

void writeChanges(const ComparedRuns& pair, JsonStream& json) {
    json.key("before_run").number(static_cast<double>(pair.before));
    json.key("after_run").number(static_cast<double>(pair.after));
    json.key("rows").open('[');
    for (const reports::Change& change : pair.comparison.changes) {
        json.open('{');
        json.key("name").text(change.name);
        json.key("field").text(pair.comparison.schema->figures[change.figure].key);
        json.key("before").number(change.before);
        json.key("after").number(change.after);
        json.key("ratio").number(change.ratio());
        json.close('}');
    }
    json.close(']');
    json.key("notes").list(pair.comparison.notes);
}

void writeReport(const std::string& file, const reports::Report& report, std::span<const ComparedRuns> pairs,
                 JsonStream& json) {
    json.open('{');
    json.key("file").text(file);
    json.key("format").text(report.schema->key);
    json.key("rows").open('[');
    for (std::size_t row = 0; row < report.rows.size(); ++row) writeRow(report, row, json);
    json.close(']');
    if (report.runs.size() > 1) writeRuns(report, json);
    if (!pairs.empty()) json.key("comparisons").open('[');
    for (const ComparedRuns& pair : pairs) {
        json.open('{');
        writeChanges(pair, json);
        json.key("warnings").list(pair.comparison.warnings);
        json.close('}');
    }
    if (!pairs.empty()) json.close(']');
    json.key("warnings").list(report.warnings);
    json.key("notes").list(report.notes);
    json.close('}');
}

} // namespace

void printReportJson(const std::string& file, const reports::Report& report,
                     std::span<const ComparedRuns> pairs, std::ostream& out) {
    JsonStream json(out);
    writeReport(file, report, pairs, json);
    json.endLine();
}

void printComparisonJson(std::span<const std::string> files, std::span<const reports::Report> read,
                         const ComparedRuns& pair, std::ostream& out) {
    JsonStream json(out);
    json.open('{');
    json.key("format").text(pair.comparison.schema->key);
    writeChanges(pair, json);
    std::vector<std::string> warnings = pair.comparison.warnings;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const std::string& warning : read[side].warnings)
            warnings.push_back(files[side] + ": " + warning);
    }
    json.key("warnings").list(warnings);
    writeReport(files[0], read[0], {}, json.key("before"));
    writeReport(files[1], read[1], {}, json.key("after"));
    json.close('}');
    json.endLine();
}

} // namespace lockstep::cli
