pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The map of pages; below it the two locks; and below those, the threads that want neither just now.
Item {
    id: scene

    required property CompactionView view
    required property bool settled
    required property real zoom
    readonly property int threads: view.allocators + view.faulters
    readonly property real rowHeight: Math.max(66, height * 0.235)
    readonly property real locksY: height - 2 * rowHeight - 5 + (view.crowded ? 22 : 0)
    readonly property real half: (width + 8) / 2
    readonly property real split: view.faulters === 0 ? width + 8 : view.allocators === 0 ? 0 : view.crowded ? (width + 8) * Math.max(0.4, Math.min(0.6, view.allocators / threads)) : half

    // It undoes the stage's scale and zooms itself, or its pixels would be enlarged.
    PageMap {
        width: Math.round(scene.width * zoom)
        height: Math.round((scene.locksY - 2) * zoom)
        scale: 1 / zoom
        transformOrigin: Item.TopLeft
        zoom: scene.zoom
        player: scene.view.session.player
        ink: Theme.ink
        Accessible.role: Accessible.Graphic
        Accessible.name: qsTr("Map of the zone’s pages")
    }

    QueueBay {
        id: lruQueue

        y: scene.locksY
        width: scene.half - 8 - 104
        height: allocators.y - y - 5
        places: scene.threads - 1
        title: qsTr("Spinning on the LRU lock")
        waiters: scene.view.lruWaiters
        counted: scene.view.crowded
    }

    Bay {
        id: lruHolder

        x: lruQueue.width + 4
        y: scene.locksY
        width: 100
        height: lruQueue.height
        title: qsTr("LRU lock")
        help: qsTr("zone->lru_lock guards the list of pages in use. The migration scanner holds it as it scans, and every allocation needs it.")
        lit: scene.view.lruHolder !== ""
        note: scene.view.crowded ? scene.view.lruHolder : ""
    }

    QueueBay {
        id: zoneQueue

        x: scene.half
        y: scene.locksY
        width: lruQueue.width
        height: lruQueue.height
        places: lruQueue.places
        title: qsTr("Spinning on the zone lock")
        waiters: scene.view.zoneWaiters
        counted: scene.view.crowded
    }

    Bay {
        id: zoneHolder

        x: scene.half + lruHolder.x
        y: scene.locksY
        width: lruHolder.width
        height: lruQueue.height
        title: qsTr("Zone lock")
        help: qsTr("zone->lock guards the free pages. The free scanner holds it as it scans, and every allocation needs it.")
        lit: scene.view.zoneHolder !== ""
        note: scene.view.crowded ? scene.view.zoneHolder : ""
    }

    Bay {
        id: allocators

        y: scene.height - height
        width: scene.split - 8
        height: scene.rowHeight
        visible: places > 0
        places: scene.view.allocators
        title: qsTr("Allocators: %1").arg(scene.view.gain)
        help: qsTr("Each takes a page under the zone lock, does its I/O, and lists the page under the LRU lock.")
    }

    Bay {
        id: faulters

        x: scene.split
        y: allocators.y
        width: scene.width - x
        height: scene.rowHeight
        visible: places > 0
        places: scene.view.faulters
        title: qsTr("Faulters: %1").arg(scene.view.price)
        help: qsTr("Each wants a huge page, and compacts memory to make one. If that fails, it falls back to a small page.")
    }

    Repeater {
        model: scene.view.tokens

        BayToken {
            player: scene.view.session.player
            bays: [allocators, faulters, lruQueue, lruHolder, zoneQueue, zoneHolder]
            settled: scene.settled
            crowded: scene.view.crowded
        }
    }
}
