pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

// What waits for a grace period, and for whom.
ColumnLayout {
    id: rcu

    required property Stepper stepper
    readonly property Rows queue: stepper.memory.queue
    readonly property int most: 3

    visible: stepper.rcu !== null || queue.count > 0
    spacing: Theme.lineGap

    Caption {
        text: rcu.queue.count > rcu.most ? qsTr("RCU: the first of %1").arg(rcu.queue.count) : rcu.queue.count > 0 ? qsTr("RCU") : qsTr("RCU: nothing is queued")
    }

    // A Repeater whose items come and go belongs in a Column or a Row. Directly in a nested layout, a deleted
    // delegate can crash Qt 6.4's next resize.
    Column {
        id: entries

        visible: rcu.queue.count > 0
        spacing: Theme.lineGap
        Layout.fillWidth: true
        Layout.preferredWidth: 0

        Repeater {
            model: rcu.queue

            RowLayout {
                id: entry

                required property int index
                required property string what
                required property var readers

                visible: index < rcu.most
                width: entries.width
                spacing: Theme.labelGap

                Mono {
                    text: entry.what
                    font.weight: Font.Bold
                    Layout.fillWidth: true
                }

                Note {
                    text: entry.readers.length > 0 ? qsTr("waits for") : qsTr("ready")
                    color: entry.readers.length > 0 ? Theme.muted : Theme.holding
                }

                Badges {
                    stepper: rcu.stepper
                    hues: entry.readers
                }
            }
        }
    }

    PushButton {
        readonly property bool exported: false

        objectName: "run rcu"
        visible: rcu.stepper.rcu !== null
        text: qsTr("Step RCU  (0)")
        hint: visible ? qsTr("Runs the oldest callback whose grace period is over. %1.").arg(rcu.stepper.rcu.status) : ""
        enabled: visible && rcu.stepper.rcu.standing === ActorView.Ready
        Layout.fillWidth: true
        onClicked: rcu.stepper.take(rcu.stepper.rcu.actor)
    }
}
