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

        x: Theme.inset
        y: Theme.inset
        sidePadding: Theme.padding
        labels: [qsTr("Next sweep"), panel.sweeps > 0 ? qsTr("Results (%1)").arg(panel.sweeps) : qsTr("Results")]
        onChosen: index => current = index
    }

    Slot {
        anchors.fill: parent
        anchors.margins: Theme.gap
        anchors.rightMargin: Theme.lineGap
        anchors.topMargin: chooser.y + chooser.height + Theme.groupGap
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
            spacing: Theme.itemGap

            Repeater {
                model: panel.session.results.sweeps

                SweepEntry {
                    width: parent ? parent.width : 0
                    results: panel.session.results
                }
            }

            Note {
                width: parent.width
                text: panel.sweeps === 0 ? qsTr("Each sweep that you make or open is listed here.") : qsTr("The table, the warnings and the topology are those of the selected sweep. Others of the same lab and axis can share its plot.")
                wrapMode: Text.Wrap
            }
        }
    }
}
