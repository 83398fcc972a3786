#include "host/quota.h"

#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

struct Mount {
    bool unified = false; // cgroup v2
    fs::path group;       // the group that the mount point shows, which in a container is not "/"
    fs::path point;
};

bool listsCpu(const std::string& controllers) {
    return ("," + controllers + ",").find(",cpu,") != std::string::npos;
}

std::vector<Mount> cpuMounts(const fs::path& root) {
    std::vector<Mount> mounts;
    std::ifstream file(root / "proc/self/mountinfo");
    for (std::string line; std::getline(file, line);) {
        std::istringstream fields(line);
        std::string field;
        std::string group;
        std::string point;
        fields >> field >> field >> field >> group >> point;
        while (fields >> field && field != "-") {
        }
        std::string type;
        std::string options;
        fields >> type >> field >> options;
        if (type == "cgroup2" || (type == "cgroup" && listsCpu(options))) {
            mounts.push_back({type == "cgroup2", group, root / fs::path(point).relative_path()});
        }
    }
    return mounts;
}

// Each line of /proc/self/cgroup is "id:controllers:path"; v2 lists no controllers.
fs::path ownGroup(const fs::path& root, bool unified) {
    std::ifstream file(root / "proc/self/cgroup");
    std::string id;
    std::string controllers;
    std::string path;
    while (std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, path)) {
        if (unified ? controllers.empty() : listsCpu(controllers)) return path;
    }
    return "/";
}

std::optional<double> limitOf(const fs::path& folder, bool unified) {
    double quota = 0;
    double period = 0;
    if (unified) {
        std::ifstream(folder / "cpu.max") >> quota >> period; // "max" leaves both at 0
    } else {
        std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
        std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return quota / period;
}

// Calls visit(folder, unified) for this process's groups and all their ancestors.
void forEachGroup(const fs::path& root, const auto& visit) {
    for (const Mount& mount : cpuMounts(root)) {
        fs::path folder = mount.point;
        visit(folder, mount.unified);
        for (const fs::path& part : ownGroup(root, mount.unified).lexically_relative(mount.group)) {
            if (part == "..") break; // our group lies outside what is mounted
            folder /= part;
            visit(folder, mount.unified);
        }
    }
}

} // namespace

std::optional<double> cpuQuota(const fs::path& root) {
    std::optional<double> tightest;
    forEachGroup(root, [&tightest](const fs::path& folder, bool unified) {
        const std::optional<double> limit = limitOf(folder, unified);
        if (limit && (!tightest || *limit < *tightest)) tightest = limit;
    });
    return tightest;
}

double throttledSeconds(const fs::path& root) {
    std::map<fs::path, double> byGroup; // a group can be visited twice, as "a" and "a/."
    forEachGroup(root, [&byGroup](const fs::path& folder, bool unified) {
        std::ifstream file(folder / "cpu.stat");
        std::string key;
        for (double value = 0; file >> key >> value;) {
            if (key == (unified ? "throttled_usec" : "throttled_time"))
                byGroup[(folder / "").lexically_normal()] = value / (unified ? 1e6 : 1e9);
        }
    });
    double seconds = 0;
    for (const auto& group : byGroup) seconds += group.second;
    return seconds;
}

} // namespace lockstep
