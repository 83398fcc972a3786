import QtQuick
import Lockstep

// The races that nobody forced, and what their number does and does not show.
Card {
    id: card

    required property CredcacheView view
    readonly property int type: Math.round(Math.max(Theme.controlFont, Math.min(width / 58, height / 13, Theme.titleFont)))

    Column {
        id: words

        anchors.verticalCenter: parent.verticalCenter
        x: Theme.padding
        width: card.width * 0.42
        spacing: card.type / 2

        Words {
            objectName: "races"
            text: card.view.races
            color: card.view.raced ? Theme.danger : Theme.text
            font.pixelSize: Math.round(card.type * 1.6)
            font.weight: Font.Bold
        }

        Words {
            objectName: "race lesson"
            width: parent.width
            text: card.view.lesson
            font.pixelSize: card.type
            wrapMode: Text.Wrap
        }
    }

    PlotItem {
        anchors.fill: parent
        anchors.margins: Theme.itemGap
        anchors.leftMargin: words.x + words.width + Theme.padding
        chart: card.view.faults
        ink: Theme.ink
        Accessible.role: Accessible.Chart
        Accessible.name: card.view.faults.title
    }

    ExportButton {
        x: card.width - width - 6
        y: 5
        subject: card
        title: card.view.faults.title
    }
}
