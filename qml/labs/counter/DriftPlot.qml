import QtQuick
import Lockstep

// The cheap read against the exact sum, with a limit that can be dragged.
Item {
    id: drift

    required property CounterView view
    readonly property real pagesPerPixel: (view.highest - view.lowest) / Math.max(1, plot.area.height)

    Flow {
        id: legend

        x: 4
        width: exportButton.x - x - 2
        spacing: Theme.gap

        Swatch {
            text: qsTr("cheap read")
            hint: qsTr("The shared count alone: percpu_counter_read.")
            colour: Theme.text
            thickness: 2
        }

        Swatch {
            text: qsTr("exact sum")
            hint: qsTr("The shared count plus every delta, at one consistent instant.")
            colour: Theme.accent
            thickness: 2
        }

        Swatch {
            visible: drift.view.percpu
            text: qsTr("bound")
            hint: qsTr("The exact sum is never further from the cheap read than (batch − 1) × the number of deltas.")
            colour: Qt.alpha(Theme.accent, 0.25)
        }

        Swatch {
            visible: drift.view.percpu
            text: qsTr("compare locks")
            hint: qsTr("While the cheap read is within batch × CPUs of the limit, every check takes the lock and sums.")
            colour: Qt.alpha(Theme.danger, 0.25)
        }
    }

    ExportButton {
        id: exportButton

        x: drift.width - width
        y: -3
        subject: drift
        title: drift.view.drift.title
    }

    PlotItem {
        id: plot

        anchors.fill: parent
        anchors.topMargin: legend.height + Theme.lineGap
        chart: drift.view.drift
        ink: Theme.ink
        Accessible.role: Accessible.Chart
        Accessible.name: chart.title

        MouseArea {
            function follow(): void {
                drift.view.dragLimit(drift.view.highest - mouseY * drift.pagesPerPixel);
            }

            objectName: "limit area"
            x: plot.area.x
            y: plot.area.y
            width: plot.area.width
            height: plot.area.height
            enabled: drift.view.limitIsLive
            cursorShape: enabled ? Qt.SizeVerCursor : Qt.ArrowCursor
            onPressed: follow()
            onPositionChanged: follow()
        }

        Box {
            id: handle

            readonly property int stride: Math.max(1, (drift.view.highest - drift.view.lowest) / 40)

            objectName: "limit handle"
            x: plot.area.right - width + 18
            y: plot.area.y + (drift.view.highest - drift.view.limit) / drift.pagesPerPixel - height / 2
            width: label.width + 16
            height: 22
            radius: 11
            color: drift.view.limitIsLive ? Theme.danger : Theme.muted
            enabled: drift.view.limitIsLive
            activeFocusOnTab: true
            Accessible.role: Accessible.Slider
            Accessible.name: qsTr("Page limit, %1").arg(drift.view.limit)
            Keys.onUpPressed: drift.view.dragLimit(drift.view.limit + stride)
            Keys.onDownPressed: drift.view.dragLimit(drift.view.limit - stride)

            Words {
                id: label

                anchors.centerIn: parent
                text: (drift.view.limitIsLive ? "↕ " : "") + qsTr("limit %1").arg(drift.view.limit.toLocaleString(Qt.locale("en_US"), "f", 0))
                color: Theme.card
                font.pixelSize: Theme.noteFont
                font.weight: Font.DemiBold
            }

            Note {
                readonly property bool exported: false

                anchors.horizontalCenter: parent.horizontalCenter
                y: handle.height + 1
                visible: drift.view.limitIsLive
                text: qsTr("drag me")
                color: Theme.danger
                font.pixelSize: Theme.labelFont
            }

            FocusRing {
                radius: 14
                visible: handle.activeFocus
            }
        }
    }
}
