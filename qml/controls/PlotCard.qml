import QtQuick
import Lockstep

Card {
    id: card

    required property Chart chart

    Accessible.role: Accessible.Chart
    Accessible.name: chart.title

    Caption {
        id: title

        x: 12
        y: 8
        text: card.chart.title
    }

    PlotItem {
        anchors.fill: parent
        anchors.margins: 6
        anchors.topMargin: title.y + title.height
        chart: card.chart
        ink: Theme.ink
    }

    Note {
        anchors.centerIn: parent
        text: card.chart.placeholder
    }
}
