pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A CPU's store buffer. The oldest store is at the bottom, next to the button that drains it.
Box {
    id: queue

    required property ActorView view
    readonly property int shown: Math.min(view.buffer.length, 4)

    implicitHeight: entries.height + 2 * Theme.labelGap
    radius: 6
    color: shown > 0 ? Theme.waitingWash : Theme.well

    Column {
        id: entries

        x: Theme.itemGap
        y: Theme.labelGap
        width: queue.width - 2 * Theme.itemGap

        Caption {
            readonly property int hidden: queue.view.buffer.length - queue.shown

            text: queue.shown === 0 ? qsTr("Store buffer: empty") : hidden > 0 ? qsTr("Store buffer: %1 newer, then").arg(hidden) : qsTr("Store buffer, oldest last")
            font.pixelSize: Theme.labelFont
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
        text: qsTr("Under tso a store waits here before other CPUs can see it. This CPU reads its own stores at once.")
    }
}
