pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A CPU's store buffer. The oldest store is at the bottom, next to the button that drains it.
Box {
    id: queue

    required property ActorView view
    readonly property int shown: Math.min(view.buffer.length, 4)

    implicitHeight: entries.height + 8
    radius: 6
    color: shown > 0 ? Theme.waitingWash : Theme.well

    Column {
        id: entries

        x: 7
        y: 4
        width: queue.width - 14

        Caption {
            readonly property int hidden: queue.view.buffer.length - queue.shown

            text: queue.shown === 0 ? "Store buffer: empty" : hidden > 0 ? "Store buffer: " + hidden + " newer, then" : "Store buffer, oldest last"
            font.pixelSize: 11
        }

        Repeater {
            model: queue.shown

            Mono {
                required property int index

                objectName: "buffered"
                width: entries.width
                text: queue.view.buffer[queue.shown - 1 - index] ?? ""
                font.weight: index === queue.shown - 1 ? Font.Bold : Font.Normal
            }
        }
    }

    Hint {
        text: "Under tso a store waits here before other CPUs can see it. This CPU reads its own stores at once."
    }
}
