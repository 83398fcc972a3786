pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Call sites, each on a bar for its share of the lock's contentions.
Column {
    id: list

    required property Rows sites
    property alias heading: caption.text
    property alias meaning: hint.text

    visible: sites.count > 0
    spacing: Theme.labelGap

    Caption {
        id: caption

        Hint {
            id: hint
        }
    }

    Repeater {
        model: list.sites

        Rectangle {
            id: site

            required property string symbol
            required property string amount
            required property real share

            width: list.width
            height: 21
            color: Theme.well

            Rectangle {
                width: site.share * site.width
                height: site.height
                color: Qt.alpha(Theme.waiting, 0.4)
            }

            Mono {
                anchors.verticalCenter: parent.verticalCenter
                x: Theme.itemGap
                width: count.x - 14
                text: site.symbol
            }

            Words {
                id: count

                anchors.verticalCenter: parent.verticalCenter
                x: site.width - width - Theme.itemGap
                text: site.amount
                font.pixelSize: Theme.noteFont
                font.weight: Font.DemiBold
            }
        }
    }
}
