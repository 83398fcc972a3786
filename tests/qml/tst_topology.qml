import QtQuick
import Lockstep

// CTest runs this on the real machine, and on hwloc's synthetic ones of 1, 12 and 256 CPUs.
WindowCase {
    readonly property MeasureSession measure: App.session as MeasureSession

    function initTestCase() {
        click("This machine");
    }

    function test_everyCpuHasABoxOfItsOwn() {
        const picture = named("topology");
        settle();
        const count = Number(/([\d,]+) logical CPU/.exec(measure.machine.parts)[1].replace(",", ""));
        const boxes = [];
        for (let cpu = 0; boxes.length < count; ++cpu) {
            verify(cpu < 8192, "some CPUs are not drawn");
            const box = picture.areaOf(cpu);
            if (box.width === 0)
                continue;
            verify(box.left >= 0 && box.top >= 0 && box.right <= picture.width && box.bottom <= picture.height);
            verify(count > 256 || box.height >= 5, "it is too small to see");
            verify(picture.describe(Qt.point(box.x + box.width / 2, box.y + box.height / 2)).startsWith("CPU " + cpu + " "));
            verify(!boxes.some(other => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom));
            boxes.push(box);
        }
    }

    function test_theHeatMapIsMeasuredOrExplained() {
        eventually(() => measure.machine.latencyNote !== "Measuring…");
        if (measure.hostWarnings.includes("synthetic"))
            verify(named("no latency").text.includes("nothing to measure"));
        compare(named("no latency") === null, measure.machine.hasLatency);
    }

    function test_theSweepGoesFromOneThreadToAllInTime() {
        const counts = named("field values").text.split(", ").map(Number);
        compare([counts[0], counts[counts.length - 1]], [1, Math.min(1024, parseInt(App.usableCpus.replace(",", "")))]);
        verify(counts[counts.length - 1] > 256 || /about (\d+ s|[12] min)/.test(named("sweep status").text));

        // Only the fewest and the most, since the real CPUs have to run them.
        type("field values", "1," + counts[counts.length - 1]);
        for (const name of ["TAS", "TTAS", "Ticket", "MCS", "qspinlock"])
            clickItem(named("variant " + name));
        compare(measure.form.change("repeats", "1") + measure.form.change("seconds", "0.005"), "");
        click("Start sweep");
        eventually(() => !measure.sweeping);
        verify(measure.status.startsWith("Done"), measure.status + measure.error);
        compare(measure.results.values.length, Math.min(2, counts.length));
        verify(named("row Mutex"));
    }
}
