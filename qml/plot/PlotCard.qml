import QtQuick
import Lockstep

Card {
    id: card

    required property Chart chart
    readonly property Exporter exporter: exportButton.exporter

    Accessible.role: Accessible.Chart
    Accessible.name: chart.title

    Caption {
        id: title

        x: Theme.inset
        y: Theme.groupGap
        width: exportButton.x - x - Theme.labelGap
        text: card.chart.title
        elide: Text.ElideRight
    }

    ExportButton {
        id: exportButton

        x: card.width - width - Theme.itemGap
        y: 5
        subject: card
        title: card.chart.title
        enabled: card.chart.placeholder === ""
    }

    PlotItem {
        anchors.fill: parent
        anchors.margins: Theme.itemGap
        anchors.topMargin: title.y + title.height
        chart: card.chart
        ink: Theme.ink
    }

    Note {
        anchors.centerIn: parent
        text: card.chart.placeholder
    }
}
