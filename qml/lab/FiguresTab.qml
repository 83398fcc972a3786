pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

Scroller {
    id: tab

    required property LabSession session
    property Component extra
    readonly property bool timed: session.mode === LabSession.FullSpeed

    spacing: 7

    Caption {
        width: parent.width
        text: "Measured here, over the whole run" + (tab.timed ? ": " + App.processor : "")
        wrapMode: Text.Wrap
    }

    Note {
        width: parent.width
        visible: !tab.timed
        text: tab.session.paced ? "Paced threads have no timing worth quoting. Switch to Full speed to measure." : "Compare shows a few figures of every variant. Switch to Full speed for all the figures of one."
        wrapMode: Text.Wrap
    }

    Repeater {
        model: tab.timed ? tab.session.monitor.totals : null

        FigureRow {
        }
    }

    Item {
        visible: published.visible
        width: 1
        height: 5
    }

    Slot {
        id: published

        visible: component !== null
        width: parent.width
        component: tab.session.incident ? publishedFigures : null

        Component {
            id: publishedFigures

            PublishedFigures {
                incident: tab.session.incident
            }
        }
    }

    Slot {
        width: parent.width
        component: tab.extra
    }

    Caption {
        topPadding: 12
        text: "Checked on every run"
    }

    Repeater {
        model: tab.session.invariants

        Row {
            id: check

            required property string name
            required property bool held

            width: parent ? parent.width : 0

            Words {
                width: 20
                text: check.held ? "✓" : "✗"
                color: check.held ? Theme.holding : Theme.danger
                font.pixelSize: 13
                font.weight: Font.Bold
            }

            Words {
                width: check.width - 20
                text: check.name
                font.pixelSize: 13
                wrapMode: Text.Wrap
            }
        }
    }
}
