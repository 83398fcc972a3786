pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

LabPage {
    id: page

    scene: Stage {
        id: stage

        CompactionScene {
            anchors.fill: parent
            view: compactionView
            settled: stage.settled
            zoom: stage.fit
        }
    }

    featuredPlot: PlotCard {
        chart: compactionView.plot
    }

    CompactionView {
        id: compactionView

        session: page.session
    }
}
