pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

Card {
    id: panel

    required property MeasureSession session
    readonly property int sweeps: session.results.sweeps.count

    objectName: "panel"

    Segmented {
        id: chooser

        x: 12
        y: 12
        sidePadding: 16
        labels: ["Next sweep", panel.sweeps > 0 ? "Results (" + panel.sweeps + ")" : "Results"]
        onChosen: index => current = index
    }

    Slot {
        anchors.fill: parent
        anchors.margins: 10
        anchors.rightMargin: 3
        anchors.topMargin: chooser.y + chooser.height + 8
        component: chooser.current === 0 ? next : list
    }

    Component {
        id: next

        SweepSettings {
            form: panel.session.form
        }
    }

    Component {
        id: list

        Scroller {
            spacing: 6

            Repeater {
                model: panel.session.results.sweeps

                SweepEntry {
                    width: parent ? parent.width : 0
                    results: panel.session.results
                }
            }

            Note {
                width: parent.width
                text: panel.sweeps === 0 ? "Each sweep that you make or open is listed here." : "The table, the warnings and the topology are those of the selected sweep. Others of the same lab and axis can share its plot."
                wrapMode: Text.Wrap
            }
        }
    }
}
