pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

Item {
    id: pane

    required property IntervalPlots plots
    required property bool compared
    required property bool sinceBoot

    objectName: "intervals"

    Segmented {
        id: groups

        labels: pane.plots.groups
        current: pane.plots.group
        onChosen: index => pane.plots.group = index
    }

    Note {
        anchors.right: parent.right
        anchors.verticalCenter: groups.verticalCenter
        text: (pane.compared ? qsTr("Dashed is before, solid is after.") + " " : "") + (pane.sinceBoot ? qsTr("The since-boot row is not plotted.") : "")
    }

    Grid {
        id: grid

        anchors.fill: parent
        anchors.topMargin: groups.height + Theme.itemGap
        columns: pane.height > 420 ? 2 : 4
        spacing: Theme.gap

        Repeater {
            model: 4

            PlotCard {
                required property int index

                width: (grid.width + grid.spacing) / grid.columns - grid.spacing
                height: (grid.height + grid.spacing) * grid.columns / 4 - grid.spacing
                chart: pane.plots.chart(index)
            }
        }
    }
}
