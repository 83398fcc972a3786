#include "ui/reports/shelf.h"

#include "reports/read.h"

namespace lockstep::ui {

std::string_view OpenReport::line(std::size_t index) const {
    constexpr std::size_t kLongestShown = 400;
    const std::string_view rest = std::string_view(text).substr(lineStarts[index], kLongestShown);
    return rest.substr(0, rest.find('\n'));
}

std::shared_ptr<const OpenReport> Shelf::read(const ReportSource& source) {
    auto open = std::make_shared<OpenReport>();
    open->title = source.title;
    open->provenance = source.provenance;
    Text text = reports::reportText(source.bytes(), source.title);
    open->report = reports::readReport(text, source.title, source.format);
    open->text = std::move(text.utf8);
    for (std::size_t at = 0; at < open->text.size();
         at = std::min(open->text.find('\n', at), open->text.size()) + 1)
        open->lineStarts.push_back(at);
    return open;
}

std::shared_ptr<const Shelf> Shelf::of(Reports reports) {
    auto shelf = std::make_shared<Shelf>();
    if (reports.size() == 2) shelf->comparison = compare(reports[0]->report, reports[1]->report);
    shelf->reports = std::move(reports);
    return shelf;
}

} // namespace lockstep::ui
