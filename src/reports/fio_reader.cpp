// fio's text summary, in the layouts of versions 2 and 3.
#include <array>
#include <map>
#include <utility>

#include "reports/prose.h"
#include "reports/reading.h"

namespace lockstep::reports {
namespace {

enum FioFigure : std::uint8_t { Iops, Bandwidth, IopsSpread, MeanLatency, Median, P99, P999, Worst, Jobs };

struct FioJob {
    std::string rw, blockSize, engine, depth;
};

struct FioDirection {
    std::string_view name;
    double iops = 0, bandwidth = 0;
};

// The value of `key`, up to the next comma, and without the padding that fio puts round it.
std::string_view fioField(std::string_view text, std::string_view key) {
    text = after(text, key);
    return trim(text.substr(0, text.find(',')));
}

double takeFioNumber(std::string_view& text) {
    text = trimFront(text);
    return parseDecimal(takeWhile(text, [](char c) { return isDigit(c) || c == '.'; })).value_or(kAbsent);
}

// "60.3k", "1460.2K"
double parseFioCount(std::string_view text) {
    const double value = takeFioNumber(text);
    if (text == "k" || text == "K") return value * 1e3;
    if (text == "M") return value * 1e6;
    return text.empty() ? value : kAbsent;
}

// In KiB/s. Version 2 writes KB for KiB; version 3 means what it writes.
double parseFioBandwidth(std::string_view text, bool alwaysBinary) {
    const double value = takeFioNumber(text);
    std::string_view unit = firstWord(text);
    unit = unit.substr(0, unit.find('('));
    const std::size_t prefix =
        unit.empty() ? kNowhere : std::string_view("KMGTP").find(unit[0] == 'k' ? 'K' : unit[0]);
    if (prefix != kNowhere) unit.remove_prefix(1);
    const bool binary = takePrefix(unit, "i") || alwaysBinary;
    if (unit != "B/s" && unit != "bit/s") return kAbsent;
    const double scale = std::pow(binary ? 1024 : 1000, static_cast<double>(prefix + 1));
    return value * scale / (unit == "B/s" ? 1024 : 8 * 1024);
}

std::string_view directionOf(std::string_view line) {
    const std::string_view name = takeWhile(line, isLetter);
    line = trimFront(line);
    const bool known = name == "read" || name == "write" || name == "trim" || name == "mixed";
    if (!known || !takePrefix(line, ":")) return {};
    return contains(line, "IOPS") || contains(line, "io=") || contains(line, "iops=") || contains(line, "BW=")
               ? name
               : std::string_view();
}

std::optional<FioDirection> parseDirection(std::string_view text) {
    const bool old = !contains(text, "IOPS=");
    if (!contains(after(text, old ? "iops=" : "IOPS="), ",")) return std::nullopt; // it may be cut short
    const FioDirection direction{directionOf(text), parseFioCount(fioField(text, old ? "iops=" : "IOPS=")),
                                 parseFioBandwidth(fioField(text, old ? "bw=" : "BW="), old)};
    if (!present(direction.iops) || !present(direction.bandwidth)) return std::nullopt;
    return direction;
}

// "(R) 4096B-4096B, (W) 4096B-4096B, (T) 4096B-4096B" and "4K-4K/4K-4K/4K-4K" are both 4096.
std::string blockSizeOf(std::string_view job) {
    std::string_view text = after(job, "bs=");
    text = text.substr(0, text.find("ioengine"));
    std::vector<std::string> sizes;
    while (!text.empty()) {
        takeWhile(text, [](char c) { return !isDigit(c); });
        double size = takeFioNumber(text);
        if (!present(size)) break;
        if (!text.empty() && (text[0] == 'K' || text[0] == 'k')) size *= 1024;
        if (!text.empty() && text[0] == 'M') size *= 1024 * 1024;
        const std::string bytes = std::to_string(std::llround(std::min(size, 1e15)));
        if (sizes.size() < 6 && std::ranges::count(sizes, bytes) == 0) sizes.push_back(bytes);
    }
    std::string all;
    for (const std::string& size : sizes) all += (all.empty() ? "" : "/") + size;
    return all;
}

double microsecondsPerUnit(std::string_view line) {
    if (contains(line, "(nsec)")) return 1e-3;
    return contains(line, "(msec)") ? 1e3 : 1;
}

bool isFioStatistic(std::string_view line) {
    static constexpr std::array<std::string_view, 14> kStarts{"slat (",    "clat ",   "lat (",     "lat perc",
                                                              "bw (",      "iops  ",  "iops :",    "cpu ",
                                                              "IO depths", "submit ", "complete ", "issued ",
                                                              "latency ",  "sync "};
    return std::ranges::any_of(kStarts, [line](std::string_view start) { return line.starts_with(start); }) &&
           contains(line, ":");
}

bool isFioChatter(std::string_view line) {
    return line.starts_with("Starting ") || line.starts_with("Disk stats") || line.starts_with("Jobs: ") ||
           contains(line, ": Laying out ") || line.ends_with("resets") || line.ends_with("sec") ||
           line.ends_with("sec)");
}

// Of a line with an = sign: whether it is fio's own, and not a label such as "numjobs=8".
bool isFioTail(std::string_view line) {
    static constexpr std::array<std::string_view, 8> kLastKeys{
        "depth=", "samples=", "stdev=", "minf=", "dropped=", "runt=", "pid=", "run="};
    return line.find_first_of(",%") != kNowhere ||
           std::ranges::any_of(kLastKeys, [line](std::string_view key) { return line.starts_with(key); });
}

bool opensFio(std::string_view line) {
    return contains(line, ": (g=") || contains(line, ": (groupid=") || !directionOf(line).empty() ||
           (isFioStatistic(line) && (contains(line, "=") || contains(line, "percentiles"))) ||
           (line.starts_with("| ") && contains(line, "th=["));
}

class FioParser {
public:
    explicit FioParser(Reading& in) : in_(in) {}

    void readLine() {
        const std::string_view line = in_.line();
        const bool apart = std::exchange(afterBlank_, line.empty());
        if (line.empty() || line.starts_with("fio-")) return;
        if (contains(line, "th=[")) return readPercentiles();
        if (isFioStatistic(line)) return readStatistic();
        if (!directionOf(line).empty()) return readDirection();
        if (contains(line, ": (g=")) return readJob();
        if (contains(line, ": (groupid=")) return readGroup();
        if (isGap(line)) inDirection_ = false;
        if (contains(line, "IOPS=") || contains(line, ", iops=")) {
            inDirection_ = false;
            in_.unreadable("a line of IOPS and bandwidth");
        } else if (line.starts_with("Run status group")) {
            ended_ = true;
        } else if (!isFioChatter(line)) {
            passOver(apart);
        }
    }

private:
    // What follows one of fio's lines directly may be the rest of it.
    void passOver(bool apart) {
        const std::string_view line = in_.line();
        if (isCaption(line) || isCommand(line) || (contains(line, "=") && !isFioTail(line))) {
            in_.prose();
        } else if (!contains(line, "=") && (apart || inDirection_ || ended_ || isGap(line))) {
            in_.passOver();
        }
    }

    // The line with its continuations up to the one that has `last`, or by itself if none has.
    std::string_view through(std::string_view last) {
        return in_
            .mend([last](std::string_view text) {
                return fioField(text, last).empty() ? std::nullopt : std::optional(text);
            })
            .value_or(in_.line());
    }

    void readJob() {
        if (!std::exchange(described_, true)) jobs_.clear();
        const std::string_view text = through("iodepth=");
        jobs_[std::string(text.substr(0, text.find(": (g=")))] = {
            std::string(fioField(text, " rw=")), blockSizeOf(text), std::string(fioField(text, "ioengine=")),
            std::string(firstWord(fioField(text, "iodepth=")))};
        in_.heading();
        if (contains(text, "ioengine=") && contains(text, "iodepth=")) in_.understood();
    }

    void readGroup() {
        const std::string_view text = through("err=");
        if (std::exchange(ended_, false) && !described_) {
            jobs_.clear();
            in_.startRun();
        }
        lastDirection_.clear();
        name_ = text.substr(0, text.find(": (groupid="));
        std::string_view jobs = after(text, "jobs=");
        std::string_view error = after(text, "err=");
        jobCount_ = takeFioNumber(jobs);
        if (takeFioNumber(error) > 0)
            in_.warn("this job ended with an error, so its figures may cover only part of the run.");
        inDirection_ = false;
        in_.heading();
    }

    void readDirection() {
        const auto direction = in_.mend(parseDirection);
        inDirection_ = direction.has_value();
        percentileUnit_ = kAbsent;
        if (!direction) return in_.unreadable("a line of IOPS and bandwidth");
        const bool again = std::exchange(lastDirection_, direction->name) == direction->name; // of one job
        if (std::exchange(described_, false) || again) in_.startRun();
        const FioJob& job = jobs_[name_];
        in_.addRow({name_, direction->name, job.rw, job.blockSize, job.engine, job.depth},
                   std::array{direction->iops, direction->bandwidth});
        in_.figure(Jobs) = jobCount_;
    }

    void readStatistic() {
        const std::string_view line = in_.line();
        percentileUnit_ = kAbsent;
        if (line.starts_with("cpu ") || line.starts_with("sync ")) inDirection_ = false;
        if (!inDirection_) return;
        if (contains(line, "lat percentiles")) {
            // fio can print those of slat and lat as well. Completion latency is the one that it always has.
            if (line.starts_with("clat") ||
                (line.starts_with("lat") && in_.report().detailsOf(in_.report().rows.size() - 1).empty()))
                percentileUnit_ = microsecondsPerUnit(line);
        } else if (line.starts_with("clat (")) {
            readFigure(Worst, "max=", microsecondsPerUnit(line));
        } else if (line.starts_with("lat (") && contains(line, "min=")) {
            readFigure(MeanLatency, "avg=", microsecondsPerUnit(line));
        } else if (line.starts_with("iops")) {
            readFigure(IopsSpread, "stdev=", 1);
        }
    }

    void readFigure(FioFigure figure, std::string_view key, double scale) {
        const auto value = in_.mend([key](std::string_view text) -> std::optional<double> {
            const double number = parseFioCount(fioField(text, key));
            return present(number) && contains(after(text, key), ",") ? std::optional(number) : std::nullopt;
        });
        if (!value) return in_.unreadable("a line of statistics");
        in_.figure(figure) = *value * scale;
        in_.understood();
    }

    // "| 99.00th=[ 3294], 99.50th=[ 4146],"
    void readPercentiles() {
        if (!inDirection_ || !present(percentileUnit_)) return;
        std::string_view text =
            in_.mend([](std::string_view whole) {
                   return whole.ends_with("],") || whole.ends_with(']') ? std::optional(whole) : std::nullopt;
               })
                .value_or(in_.line());
        for (takePrefix(text, "|"); !trim(text).empty(); takePrefix(text, ",")) {
            const double rank = takeFioNumber(text);
            const std::size_t close = text.find(']');
            const double value = close != kNowhere && text.starts_with("th=[")
                                     ? parseFioCount(trim(text.substr(4, close - 4)))
                                     : kAbsent;
            if (!present(rank) || !present(value)) return in_.unreadable("a line of percentiles");
            text.remove_prefix(close + 1);
            const double microseconds = value * percentileUnit_;
            std::array<char, 32> name{};
            char* end = std::to_chars(name.begin(), name.end(), rank).ptr;
            in_.addDetail({std::string(name.data(), end), microseconds, Detail::Role::Percentile});
            if (rank == 50) in_.figure(Median) = microseconds;
            if (rank == 99) in_.figure(P99) = microseconds;
            if (rank == 99.9) in_.figure(P999) = microseconds;
        }
    }

    Reading& in_;
    std::map<std::string, FioJob> jobs_;
    std::string name_, lastDirection_;
    double jobCount_ = kAbsent;
    bool described_ = false; // by a job line, since the last row
    bool ended_ = false;     // the run has printed its totals
    bool afterBlank_ = true;
    bool inDirection_ = false; // statistics belong to the last row
    double percentileUnit_ = kAbsent;
};

} // namespace

const Reader& fioReader() {
    using Kind = Figure::Kind;
    using Fold = Figure::Fold;
    static constexpr std::array<Label, 6> kLabels{
        {{"name", "job", "The job’s name, which need not say what it did."},
         {"direction", "direction", "fio reports reads, writes and trims apart."},
         {"rw", "rw", "The pattern of I/O: sequential, or random if it starts with rand."},
         {"bs", "bs", "Bytes in each request."},
         {"ioengine", "ioengine", "How the requests were submitted."},
         {"iodepth", "iodepth", "Requests kept in flight by each job."}}};
    static constexpr std::array<Figure, 9> kFigures{
        {{"iops", "IOPS", Kind::Count, Fold::Sum, "Requests completed a second."},
         {"bandwidth_kib_s", "bandwidth", Kind::KibPerSecond, Fold::Sum, "IOPS times the size of a request."},
         {"iops_stdev", "IOPS stdev", Kind::Count, Fold::NotCompared,
          "How much the samples of IOPS varied during the run."},
         {"lat_avg_us", "mean latency", Kind::Microseconds, Fold::Mean,
          "From submission to completion. At a fixed depth it is the depth over IOPS, so it is no separate "
          "evidence.",
          "iops"},
         {"clat_p50_us", "p50", Kind::Microseconds, Fold::Max, "The median completion latency."},
         {"clat_p99_us", "p99", Kind::Microseconds, Fold::Max, "One completion in 100 took longer."},
         {"clat_p999_us", "p99.9", Kind::Microseconds, Fold::Max, "One completion in 1,000 took longer."},
         {"clat_max_us", "max", Kind::Microseconds, Fold::Max, "The slowest completion."},
         {"jobs", "jobs", Kind::Count, Fold::NotCompared, "The jobs that this row adds up."}}};
    static const Reader kReader{
        {Format::Fio, "fio", "fio", kLabels, kFigures, "iops"},
        opensFio,
        [](Reading& in) {
            for (FioParser parser(in); in.advance();) parser.readLine();
        },
        nullptr,
        [](Reading& in) { dropCarriedOver(in.report(), {"rw", "bs", "ioengine", "iodepth"}); },
        "IOPS="};
    return kReader;
}

} // namespace lockstep::reports
